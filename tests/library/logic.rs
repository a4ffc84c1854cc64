use crate::*;
use ninefold::{Generator, Improper, Level, Limit, Technique};
use std::collections::BTreeSet;

/// A puzzle for each technique, generated but for Arto Inkala's, with the first step of that technique and the puzzle's rating.
fn examples() -> impl Iterator<Item = (Grid, Vec<&'static str>)> {
    let examples = include_str!("techniques.txt").split("\n\n");
    examples.map(|example| (grid(&example[..81]), example.lines().skip(1).collect()))
}

/// A Y-cycle is always an XY-Chain too, so only ratings name it. No known puzzle needs a trial.
fn taught() -> Vec<Technique> {
    Technique::ALL
        .iter()
        .copied()
        .filter(|technique| ![Technique::YCycle, Technique::Trial].contains(technique))
        .collect()
}

#[test]
fn each_technique_has_its_rating_and_sentence() {
    assert_eq!(examples().count(), taught().len());
    for ((puzzle, expected), technique) in examples().zip(taught()) {
        let step = puzzle.steps().unwrap().find(|step| step.technique == technique).unwrap();
        assert_eq!(technique.name().replace('-', "").to_uppercase().parse(), Ok(technique));
        let found =
            [format!("{technique} {}", step.rating), step.to_string(), puzzle.rate().unwrap().to_string()];
        assert_eq!(found[..], expected);
    }
}

#[test]
fn no_step_is_ever_wrong() {
    let mut seen = BTreeSet::new();
    for puzzle in Generator::new(9).grids(0..4000).into_iter().chain(examples().map(|(puzzle, _)| puzzle)) {
        let (solution, mut steps) = (*puzzle.solve().solution().unwrap(), puzzle.steps().unwrap());
        loop {
            let before = steps.clone();
            let Some(step) = steps.next() else { break };
            assert!(step.placed.is_some() || !step.removed.is_empty());
            assert!(
                step.placed.is_none_or(|placed| solution.get(placed.cell) == Some(placed.digit)),
                "{puzzle}: {step}"
            );
            for removed in &step.removed {
                assert!(before.candidates(removed.cell).contains(removed.digit));
                assert_ne!(solution.get(removed.cell), Some(removed.digit), "{puzzle}: {step}");
            }
            if seen.insert(step.technique) {
                let target = step.placed.unwrap_or_else(|| step.removed[0]);
                assert!(step.to_string().contains(&target.cell.to_string()) && !step.cells().is_empty());
                let name = step.technique.name().to_lowercase();
                let is_chain = ["chain", "cycle", "nishio"].iter().any(|word| name.contains(word));
                assert_eq!(step.branches().is_empty(), !is_chain);
            }
        }
        assert_eq!(*steps.grid(), solution);
    }
    assert_eq!(Vec::from_iter(seen), taught());
}

#[test]
fn ratings_of_known_puzzles() {
    let rate = |text: &str| grid(text).rate().map(|difficulty| difficulty.to_string());
    assert_eq!(rate(CLASSIC).unwrap(), "1.2 easy hidden single in a box");
    assert_eq!(rate(ANSWER).unwrap(), "0.0 easy none");
    assert_eq!(rate(&ANSWER.replacen('5', ".", 1)).unwrap(), "1.0 easy last cell");
    assert_eq!(rate(INKALA).unwrap(), "10.7 extreme nested forcing chains");
    assert_eq!(Grid::EMPTY.rate(), Err(Improper::Multiple));
    assert_eq!(rate(&CLASSIC.replace("53.", "531")), Err(Improper::Unsolvable));
}

#[test]
fn the_quick_level_is_the_ratings_level() {
    let puzzles = Generator::new(10).grids(0..1000);
    let levels: Vec<Level> = puzzles.iter().map(|puzzle| puzzle.rate().unwrap().rating.level()).collect();
    assert_eq!(puzzles.iter().map(|puzzle| puzzle.level().unwrap()).collect::<Vec<_>>(), levels);
    assert_eq!(levels.into_iter().collect::<BTreeSet<_>>(), Level::ALL.into());
}

#[test]
fn a_cap_changes_only_ratings_above_it() {
    for puzzle in Generator::new(11).grids(0..300).into_iter().chain([grid(INKALA)]) {
        let steps = puzzle.steps().unwrap();
        let whole = steps.rate();
        assert!(whole.diamond <= whole.pearl && whole.pearl <= whole.rating);
        for cap in ["2.0", "6.6", "7.1", "8.3", "9.0"] {
            let capped = steps.rate_up_to(cap.parse().unwrap());
            if whole.rating <= cap.parse().unwrap() {
                assert_eq!(capped, whole);
            } else {
                assert_eq!(capped.rating.to_string(), format!("{cap}+"));
            }
        }
    }
}

#[test]
fn finishing_gives_the_same_steps_and_rating() {
    for puzzle in Generator::new(12).grids(0..500).into_iter().chain(examples().map(|(puzzle, _)| puzzle)) {
        let steps = puzzle.steps().unwrap();
        assert_eq!(steps.clone().finish(), (steps.clone().collect(), steps.rate()), "{puzzle}");
    }
}

#[test]
fn steps_end_at_their_limit() {
    let limit = Limit::none();
    let steps = grid(INKALA).steps().unwrap().with_limit(limit.clone());
    limit.cancel();
    assert!(steps.rate().rating.is_beyond());
    assert_eq!(steps.count(), 0);
}
