//! Counts the placements that a sweep has left, and picks each lane's branch.

use super::nodes::Nodes;
use super::planes::{Number, Plane};
use crate::solve::classic::rule::{WORTH_OF_CROSSING, tally};
use crate::solve::classic::sets::*;
use fearless_simd::prelude::*;

/// Where each lane would guess: whether a digit takes its first placement in a band, or not.
#[derive(Clone, Copy)]
pub struct Branch<S: Simd> {
    /// One bit of six.
    pub band: Number<S, 6>,
    /// One bit of nine.
    pub digit: Number<S, 9>,
    /// How many placements the node has.
    pub size: Number<S, 9>,
}

impl<S: Simd> Branch<S> {
    #[inline(always)]
    pub fn none(simd: S) -> Self {
        Self { band: Number::zero(simd), digit: Number::zero(simd), size: Number::zero(simd) }
    }

    /// Becomes `other` in the `lanes`.
    #[inline(always)]
    pub fn set(&mut self, lanes: Plane<S>, other: &Self) {
        self.band.set(lanes, &other.band);
        self.digit.set(lanes, &other.digit);
        self.size.set(lanes, &other.size);
    }
}

pub struct Review<S: Simd> {
    /// The lanes in which every digit has a placement in every band.
    pub possible: Plane<S>,
    /// The lanes in which a digit has several.
    pub open: Plane<S>,
    pub branch: Branch<S>,
}

#[inline(always)]
pub fn review<S: Simd>(simd: S, nodes: &Nodes<S>) -> Review<S> {
    let none = Plane::<S>::splat(simd, 0);
    let mut review = Review { possible: !none, open: none, branch: Branch::none(simd) };
    let (mut tallies, mut crossing) = ([[Number::<S, 3>::zero(simd); 9]; 6], [[none; 9]; 2]);
    for direction in 0..2 {
        for digit in 0..9 {
            crossing[1 - direction][digit] = majority(three!(i => {
                let placements = &nodes.0[direction * 3 + i][digit];
                let [ones, twos, fours] = tally([three!(p => placements[p]), three!(p => placements[3 + p])]);
                tallies[direction * 3 + i][digit] = Number([ones, twos, fours]);
                review.possible &= ones | twos | fours;
                twos | fours
            }));
        }
    }
    let mut least = Number::new(usize::MAX, !none);
    for (band, tallies) in tallies.iter().enumerate() {
        let [a, b, c] = three!(i => {
            Number::<S, 5>::zero(simd).plus(tallies[i * 3]).plus(tallies[i * 3 + 1]).plus(tallies[i * 3 + 2])
        });
        let size = Number::<S, 6>::zero(simd).plus(a).plus(b).plus(c);
        let (digit, [has_best, has_pair, has_open]) = best_digit(simd, tallies, &crossing[band / 3]);
        // The two highest bits rank the kinds of digit, so the sum must stay in the other six.
        const { assert!(9 * 6 + WORTH_OF_CROSSING < 1 << 6) };
        let mut cost = Number::<S, 8>::new(WORTH_OF_CROSSING.into(), !has_best).plus(size);
        (cost.0[6], cost.0[7]) = (!has_pair, !has_open);
        let is_better = cost.below(least);
        least.set(is_better, &cost);
        review.branch.digit.set(is_better, &digit);
        review.branch.band.set(is_better, &Number::new(1 << band, !none));
        review.branch.size = review.branch.size.plus(size);
        review.open |= has_open;
    }
    review
}

/// The first digit of the best kind that a band has, and which kinds it has: a digit with two
/// placements that is also open in the `crossing` bands, any with two, and any with several.
#[inline(always)]
fn best_digit<S: Simd>(
    simd: S,
    tallies: &[Number<S, 3>; 9],
    crossing: &[Plane<S>; 9],
) -> (Number<S, 9>, [Plane<S>; 3]) {
    let none = Plane::<S>::splat(simd, 0);
    let mut has = [none; 3];
    let kinds = each!(digit in 9 => {
        let [ones, twos, fours] = tallies[digit].0;
        let pair = twos & !(ones | fours);
        let kinds = [pair & crossing[digit], pair, twos | fours];
        has = three!(kind => has[kind] | kinds[kind]);
        kinds
    });
    let (mut chosen, mut has_chosen) = (Number::zero(simd), none);
    for (bit, [best, pair, open]) in chosen.0.iter_mut().zip(kinds) {
        *bit = (best | pair & !has[0] | open & !has[1]) & !has_chosen;
        has_chosen |= *bit;
    }
    (chosen, has)
}
