use crate::*;
use ninefold::{Generator, Level, Solver, Symmetry};
use std::collections::BTreeSet;

fn image(symmetry: Symmetry, cell: usize) -> usize {
    let (row, column) = (cell / 9, cell % 9);
    match symmetry {
        Symmetry::None => cell,
        Symmetry::Rotate180 => 80 - cell,
        Symmetry::Rotate90 => column * 9 + 8 - row,
        Symmetry::Mirror => row * 9 + 8 - column,
        Symmetry::Flip => (8 - row) * 9 + column,
        Symmetry::Diagonal => column * 9 + row,
    }
}

#[test]
fn every_combination_is_proper_minimal_symmetric_and_of_its_level() {
    for (level, symmetry) in
        Level::ALL.into_iter().flat_map(|level| Symmetry::ALL.map(|symmetry| (level, symmetry)))
    {
        let puzzles = Generator::new(11).with_level(level).with_symmetry(symmetry).grids(0..3);
        assert_eq!(puzzles.len(), 3);
        for puzzle in puzzles {
            assert_eq!(naive::solutions(puzzle.values(), 3, 3, 2).len(), 1);
            assert_eq!(puzzle.rate().unwrap().rating.level(), level);
            for clue in (0..81).filter(|&cell| puzzle.values()[cell] != 0) {
                assert_ne!(puzzle.values()[image(symmetry, clue)], 0);
                let mut fewer = *puzzle.values();
                std::iter::successors(Some(clue), |&cell| Some(image(symmetry, cell)))
                    .take(4)
                    .for_each(|cell| fewer[cell] = 0);
                assert_eq!(Grid::from_values(fewer).unwrap().count(2).to_string(), "2+", "{puzzle}");
            }
        }
    }
}

#[test]
fn a_puzzle_depends_only_on_its_seed_and_number() {
    let series = Generator::new(12).grids(0..300);
    for (name, solver) in Solver::all() {
        let mut generator = Generator::new(12);
        generator.solver = solver;
        assert_eq!(generator.grids(250..270), series[250..270], "{name}");
    }
    let solutions: BTreeSet<Grid> = series
        .iter()
        .chain(&Generator::new(13).grids(0..300))
        .map(|puzzle| *puzzle.solve().solution().unwrap())
        .collect();
    assert_eq!(solutions.len(), 600);
}
