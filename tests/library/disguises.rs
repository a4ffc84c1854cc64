//! Disguises, and the form that they share.

use crate::*;
use ninefold::{Cell, Generator, Transform};
use std::collections::HashMap;

/// The least string of all arrangements and relabellings, by trying each.
fn naive_minlex(grid: &Grid) -> Grid {
    let threes = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    let order = |n: usize| -> [usize; 9] {
        std::array::from_fn(|at| threes[n % 6][at / 3] * 3 + threes[n / [6, 36, 216][at / 3] % 6][at % 3])
    };
    let (orders, mut least): (Vec<_>, _) = ((0..1296).map(order).collect(), [10; 81]);
    for (down, across) in [(9, 1), (1, 9)] {
        for (rows, columns) in
            orders.iter().flat_map(|rows| orders.iter().map(move |columns| (rows, columns)))
        {
            let (mut labels, mut count) = ([0; 10], 0);
            let values = (0..81).map(move |at| {
                let value = usize::from(grid.values()[rows[at / 9] * down + columns[at % 9] * across]);
                if value != 0 && labels[value] == 0 {
                    count += 1;
                    labels[value] = count;
                }
                labels[value]
            });
            if values.clone().lt(least) {
                least = values.collect::<Vec<_>>().try_into().unwrap();
            }
        }
    }
    Grid::from_values(least).unwrap()
}

/// Complete grids, one of them with 648 symmetries, with every number of clues left.
fn samples() -> Vec<Grid> {
    let symmetric = grid("123456789456789123789123456231564897564897231897231564312645978645978312978312645");
    let solutions =
        Generator::new(17).grids(0..30).into_iter().map(|puzzle| *puzzle.solve().solution().unwrap());
    let mut random = fastrand::Rng::with_seed(17);
    let mut samples = Vec::new();
    for full in [symmetric].into_iter().chain(solutions) {
        let keeping = |is_kept: &dyn Fn(usize) -> bool| {
            Grid::from_values(std::array::from_fn(|at| full.values()[at] * u8::from(is_kept(at)))).unwrap()
        };
        let mut ranks: Vec<usize> = (0..81).collect();
        random.shuffle(&mut ranks);
        samples.extend((0..=81).rev().map(|clues| keeping(&|at| ranks[at] < clues)));
        samples.extend([9, 18, 27, 54].map(|cells| keeping(&|at| at < cells)));
        samples.extend([
            keeping(&|at| at % 10 == 0),
            keeping(&|at| at % 2 == 0),
            keeping(&|at| full.values()[at] < 3),
        ]);
    }
    samples
}

#[test]
fn the_form_is_the_least_disguise() {
    for sample in samples().iter().step_by(89).take(4).chain(samples().iter().skip(5).step_by(211)) {
        assert_eq!(sample.canonical(), Ok(naive_minlex(sample)), "{sample}");
    }
}

#[test]
fn all_disguises_have_one_form() {
    for (seed, sample) in (0..).zip(samples()) {
        let form = sample.canonical().unwrap();
        for number in 0..4 {
            let disguised = Transform::random(seed, number).apply(&sample);
            assert!(form <= disguised && disguised.canonical() == Ok(form), "{sample}");
        }
    }
}

#[test]
fn a_clash_in_any_house_has_no_form() {
    for second in [8, 10, 72] {
        let clashing =
            Grid::from_values(std::array::from_fn(|at| u8::from(at == 0 || at == second))).unwrap();
        assert_eq!(clashing.canonical(), Err(clashing.clash().unwrap()));
    }
}

#[test]
fn disguises_are_uniform() {
    // Two cells of a row can go to any two of a line that are in different boxes, as any two digits.
    let (first, second, rounds) = (Cell::new(0, 0).unwrap(), Cell::new(0, 3).unwrap(), 300_000);
    let (mut places, mut digits) = (HashMap::new(), HashMap::new());
    for transform in (0..rounds).map(|number| Transform::random(1, number)) {
        *places.entry([first, second].map(|cell| transform.source(cell))).or_insert(0) += 1;
        let [one, two] = [1, 2].map(|value| transform.digit(ninefold::Digit::new(value).unwrap()));
        *digits.entry((one, two)).or_insert(0) += 1;
    }
    for (counts, kinds) in
        [(Vec::from_iter(places.into_values()), 81 * 12), (digits.into_values().collect(), 72)]
    {
        let mean = rounds as f64 / kinds as f64;
        let chi_squared: f64 = counts.iter().map(|&count| (f64::from(count) - mean).powi(2) / mean).sum();
        assert!(counts.len() == kinds && chi_squared < kinds as f64 * 1.5, "{chi_squared}");
    }
}
