use crate::*;
use fastrand::Rng;
use ninefold::backtrack::{self, Ending, Move};
use ninefold::{Batch, Board, Count, Generator, Outcome, Solver};
use std::collections::BTreeSet;
use std::ops::ControlFlow;

/// Proper puzzles, and the same with clues taken away, changed or added.
fn assorted(count: u64) -> Vec<Grid> {
    let mut rng = Rng::with_seed(1);
    let mut spoil = |(index, grid): (usize, Grid)| {
        let mut values = *grid.values();
        let clues: Vec<usize> = (0..81).filter(|&cell| values[cell] != 0).collect();
        match index % 4 {
            0 => {}
            1 => values[clues[rng.usize(..clues.len())]] = 0,
            2 => values[clues[rng.usize(..clues.len())]] = rng.u8(1..=9),
            _ => values[rng.usize(..81)] = rng.u8(1..=9),
        }
        Grid::from_values(values).unwrap()
    };
    Generator::new(1).grids(0..count).into_iter().enumerate().map(&mut spoil).collect()
}

/// `puzzle` after enough others that the batch driver takes it, and has lanes left to help with it.
fn in_a_crowd(puzzle: Grid) -> Vec<Grid> {
    [vec![grid(CLASSIC); 150], vec![puzzle]].concat()
}

#[test]
fn every_level_agrees_with_the_naive_solver() {
    let grids = assorted(600);
    let expected: Vec<_> = grids.iter().map(|grid| naive::solutions(grid.values(), 3, 3, 20)).collect();
    let kinds: BTreeSet<_> =
        grids.iter().zip(&expected).map(|(grid, all)| (all.len().min(2), grid.clash().is_some())).collect();
    assert_eq!(kinds.len(), 4, "unique, multiple, unsolvable and clashing grids are all there");
    for (name, solver) in Solver::all() {
        let (outcomes, counts) =
            (Batch::new(solver).solve(&grids).to_vec(), Batch::new(solver).count(&grids, 20));
        for (index, (grid, all)) in grids.iter().zip(&expected).enumerate() {
            let count = if all.len() < 20 { Count::Exactly(all.len() as u64) } else { Count::AtLeast(20) };
            assert_eq!(counts[index], count, "{name} {grid}");
            for outcome in [outcomes[index], solver.solve(grid).outcome] {
                match (outcome, all.len()) {
                    (Outcome::Unsolvable, 0) => {}
                    (Outcome::Unique(solution), 1) => {
                        assert_eq!(solution.values()[..], all[0], "{name} {grid}")
                    }
                    (Outcome::Multiple(solution), 2..) => {
                        assert_eq!(Board::from(*grid).check_answer(&solution.into()), Ok(()))
                    }
                    _ => panic!("{name} {grid}: {outcome:?}, but there are {}", all.len()),
                }
            }
        }
    }
}

#[test]
fn the_solution_shown_depends_on_neither_level_nor_neighbours() {
    let mut rng = Rng::with_seed(2);
    let thin = |grid: &Grid| {
        let keep = rng.u8(..);
        Grid::from_values(grid.values().map(|value| if rng.u8(..) <= keep { value } else { 0 })).unwrap()
    };
    let grids: Vec<Grid> = Generator::new(2).grids(0..1500).iter().map(thin).collect();
    let together = Batch::default().solve(&grids).to_vec();
    for (name, solver) in Solver::all() {
        for size in [1, 37, 120, 1500] {
            let outcomes: Vec<_> =
                grids.chunks(size).flat_map(|grids| Batch::new(solver).solve(grids).to_vec()).collect();
            assert!(outcomes == together, "{name} in batches of {size}");
        }
        assert!(grids.iter().all(|grid| solver.solve(grid) == Solver::new().solve(grid)), "{name}");
    }
}

#[test]
fn help_from_idle_lanes_does_not_change_the_solution_shown() {
    let mut rng = Rng::with_seed(3);
    for (name, solver) in Solver::all() {
        let mut batch = Batch::new(solver);
        for hard in [INKALA, SPARSE].repeat(10) {
            let mut values = *grid(hard).values();
            values[rng.choice((0..81).filter(|&cell| values[cell] != 0).collect::<Vec<_>>()).unwrap()] = 0;
            let puzzle = Grid::from_values(values).unwrap();
            let alone = batch.solve([&puzzle])[0];
            assert!(matches!(alone, Outcome::Multiple(_)));
            assert_eq!(batch.solve(&in_a_crowd(puzzle)).last(), Some(&alone), "{name} {puzzle}");
        }
    }
}

#[test]
fn a_batch_may_be_empty_or_large() {
    assert_eq!(Batch::default().solve([]).to_vec(), []);
    let grids = [grid(CLASSIC), grid(ANSWER), grid(&CLASSIC.replace("53.", "55."))].repeat(23_000);
    let expected = [Outcome::Unique(grid(ANSWER)), Outcome::Unique(grid(ANSWER)), Outcome::Unsolvable];
    assert!(Batch::default().solve(&grids).to_vec() == expected.repeat(23_000));
}

#[test]
fn grids_that_fool_or_stall_other_solvers() {
    let cases = [
        (SPARSE, Count::Exactly(1)),
        (INKALA, Count::Exactly(1)),
        // These two are Peter Norvig's.
        (
            ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........",
            Count::Exactly(0),
        ),
        (
            ".....6....59.....82....8....45........3........6..3.54...325..6..................",
            Count::AtLeast(1000),
        ),
        (
            "11...............................................................................",
            Count::Exactly(0),
        ),
        (
            ".........7.6.....6..........7..7...38.......523..9..7..5.7.....3.....7....7..9...",
            Count::Exactly(0),
        ),
        (
            ".................................................................................",
            Count::AtLeast(1000),
        ),
        (
            "123456789457189236689237145214573698376918452598624371731892564842365917965741823",
            Count::Exactly(1),
        ),
        (
            "123456789234567891345678912456789123567891234678912345789123456891234567912345678",
            Count::Exactly(0),
        ),
        (
            "349618572782359...651742389273895...195476238864231957527164893918523764436987125",
            Count::Exactly(2),
        ),
        (
            "6..27.49...9.8..3.73...6..2.473.8.653..4...799....7.....3...9.7.7256.3....47.2.5.",
            Count::Exactly(5),
        ),
        (
            "........2.2..5.8.1......3..7.4.9........8541.....37...18....9....7..9...2...4..58",
            Count::Exactly(26),
        ),
        (
            "...19.7...2.8........6..1....7........6............6..............9.4............",
            Count::AtLeast(1000),
        ),
    ];
    for (text, count) in cases {
        let puzzle = grid(text);
        assert_eq!(puzzle.count(1000), count, "{text}");
        assert_eq!(Batch::default().count(&in_a_crowd(puzzle), 1000).last(), Some(&count), "{text}");
        let mut listed = BTreeSet::new();
        Solver::new().for_each_solution(&puzzle, |solution| {
            assert!(listed.insert(*solution));
            if listed.len() < 1000 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        assert_eq!(count.to_string().trim_end_matches('+'), listed.len().to_string());
        for outcome in [puzzle.solve(), Batch::default().solve(&in_a_crowd(puzzle))[150]] {
            assert_eq!(outcome.solution().is_some(), !listed.is_empty());
            assert_eq!(matches!(outcome, Outcome::Multiple(_)), listed.len() > 1);
        }
    }
}

#[test]
fn sparse_grids_that_drag_backtracking_out_take_few_guesses() {
    // Found by hill climbing. Backtracking alone needs over a million guesses for the first.
    for text in [
        "........6...........613.2.......2...5........9.......................1.........32",
        "........2...............7......3.4..68....2.........6.................7........8.",
    ] {
        let solved = Solver::new().solve(&grid(text));
        assert!(solved.guesses < 20_000);
        let alone = Batch::default().solve([&grid(text)])[0];
        assert_eq!(Batch::default().solve(&in_a_crowd(grid(text))).last(), Some(&alone));
        for outcome in [solved.outcome, alone] {
            let Outcome::Multiple(solution) = outcome else { panic!("{text}: {outcome:?}") };
            assert_eq!(Board::from(grid(text)).check_answer(&solution.into()), Ok(()));
        }
    }
}

#[test]
fn counts_are_right_past_a_hidden_contradiction() {
    let unsolvable =
        grid(".....2......7...9..2........9.....7..1.....2.......81.........3......6.5.........");
    let open = grid("........6...........613.2.......2...5........9.......................1.........32");
    for (name, solver) in Solver::all() {
        let counts = Batch::new(solver).count([&grid(CLASSIC), &unsolvable, &open], 5000);
        assert_eq!(counts, [Count::Exactly(1), Count::Exactly(0), Count::AtLeast(5000)], "{name}");
        for (puzzle, expected) in [(unsolvable, 0), (open, 300), (Grid::EMPTY, 20_000)] {
            let mut found = std::collections::HashSet::new();
            solver.for_each_solution(&puzzle, |solution| {
                assert!(Board::from(puzzle).is_solved_by(&(*solution).into()) && found.insert(*solution));
                if found.len() < expected { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
            assert_eq!(found.len(), expected, "{name}");
        }
    }
}

#[test]
fn a_count_is_the_same_on_any_number_of_threads() {
    let open = grid(&(".".repeat(22) + &CLASSIC[22..]));
    let Count::Exactly(all) = open.count(u64::MAX) else { panic!("no limit was reached") };
    assert!(all > 10_000, "{all} are not shared out");
    for threads in [1, 2, 5].map(|threads| threads.try_into().unwrap()) {
        assert_eq!(open.count_on(threads, all + 1), Count::Exactly(all));
        assert_eq!(open.count_on(threads, all), Count::AtLeast(all));
        assert_eq!(Grid::EMPTY.count_on(threads, 200_000), Count::AtLeast(200_000));
        assert_eq!(grid(CLASSIC).count_on(threads, 200_000), Count::Exactly(1));
    }
}

/// `.ci/run` also runs this unoptimised, as a dependent crate's tests would, where frames are largest.
#[test]
fn both_drivers_fit_a_threads_stack() {
    for (name, solver) in Solver::all() {
        assert!(matches!(solver.solve(&Grid::EMPTY).outcome, Outcome::Multiple(_)), "{name}");
        assert_eq!(
            Batch::new(solver).solve(&in_a_crowd(grid(INKALA)))[0],
            Outcome::Unique(grid(ANSWER)),
            "{name}"
        );
    }
}

#[test]
fn a_clash_names_its_digit_unit_and_cells() {
    let clash = grid(&CLASSIC.replace("53.", "539")).clash().unwrap();
    assert_eq!(clash.to_string(), "9 is twice in box 1, at r1c3 and r3c2");
}

#[test]
fn plain_backtracking_reports_every_move_and_can_be_stopped() {
    let (mut placed, mut undone) = (0, 0);
    let ending = backtrack::search(&grid(CLASSIC), |step| {
        *if matches!(step, Move::Place(..)) { &mut placed } else { &mut undone } += 1;
        ControlFlow::Continue(())
    });
    assert_eq!((ending, placed, undone), (Ending::Filled(grid(ANSWER)), 4208, 4157));
    assert_eq!(backtrack::search(&grid(SPARSE), |_| ControlFlow::Break(())), Ending::Stopped);
    assert_eq!(
        backtrack::search(&grid(&CLASSIC.replace("53.", "531")), |_| ControlFlow::Continue(())),
        Ending::NoSolution
    );
}
