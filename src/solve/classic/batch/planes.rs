//! A *plane* is a vector of which every bit belongs to another lane. Several planes make a number.

use crate::grid::Bits;
use crate::solve::classic::sets::{each, majority, pick};
use fearless_simd::prelude::*;

/// One bit of each lane, or a set of lanes.
pub type Plane<S> = <S as Simd>::u64s;

/// The lanes of the widest plane.
pub const MOST_LANES: usize = 512;

/// A bit of a plane.
#[derive(Clone, Copy)]
pub struct Lane {
    pub element: usize,
    pub bit: usize,
}

impl Lane {
    #[inline(always)]
    pub fn index(self) -> usize {
        self.element * 64 + self.bit
    }
}

/// Puts `lanes` to a `test` one at a time, and returns those that pass.
#[inline(always)]
pub fn filter<S: Simd>(mut lanes: Plane<S>, mut test: impl FnMut(Lane) -> bool) -> Plane<S> {
    for (element, bits) in lanes.as_mut_slice().iter_mut().enumerate() {
        let mut passed = 0;
        for bit in bits.ones() {
            passed |= u64::from(test(Lane { element, bit })) << bit;
        }
        *bits = passed;
    }
    lanes
}

#[inline(always)]
pub fn for_each<S: Simd>(lanes: Plane<S>, mut visit: impl FnMut(Lane)) {
    for (element, bits) in lanes.as_slice().iter().enumerate() {
        bits.ones().for_each(|bit| visit(Lane { element, bit }));
    }
}

#[inline(always)]
pub fn count<S: Simd>(lanes: Plane<S>) -> usize {
    lanes.as_slice().iter().map(|bits| bits.count()).sum()
}

#[inline(always)]
pub fn is_empty<S: Simd>(lanes: Plane<S>) -> bool {
    lanes.simd_eq(0).all_true()
}

/// Gives each lane a partner, in the next element and from 1 to 63 bits further on.
#[derive(Clone, Copy)]
pub struct Pairing(u32);

impl Pairing {
    /// Another one for each `turn`.
    #[inline(always)]
    pub fn new(turn: usize) -> Self {
        // Having no factor in common with 63, it reaches every distance.
        const STRIDE: usize = 11;
        Self((turn % 63 * STRIDE % 63 + 1) as u32)
    }

    #[inline(always)]
    pub fn partner<S: Simd>(self, lane: Lane) -> Lane {
        Lane { element: (lane.element + 1) % Plane::<S>::LEN, bit: (lane.bit + self.0 as usize) % 64 }
    }

    /// In each lane, its partner's bit.
    #[inline(always)]
    pub fn fetch<S: Simd>(self, plane: Plane<S>) -> Plane<S> {
        (plane >> self.0 | plane << (64 - self.0)).rotate_elements_left::<1>()
    }

    /// The partners of `lanes`.
    #[inline(always)]
    pub fn partners<S: Simd>(self, lanes: Plane<S>) -> Plane<S> {
        (lanes << self.0 | lanes >> (64 - self.0)).rotate_elements_right::<1>()
    }
}

/// A number in each lane, lowest bit first.
#[derive(Clone, Copy)]
pub struct Number<S: Simd, const BITS: usize>(pub [Plane<S>; BITS]);

impl<S: Simd, const BITS: usize> Number<S, BITS> {
    #[inline(always)]
    pub fn zero(simd: S) -> Self {
        Self([Plane::<S>::splat(simd, 0); BITS])
    }

    /// `value` in the `lanes`, and zero in the others.
    #[inline(always)]
    pub fn new(value: usize, lanes: Plane<S>) -> Self {
        let none = Plane::<S>::splat(lanes.token(), 0);
        Self(each!(bit in BITS => if value >> bit & 1 == 1 { lanes } else { none }))
    }

    /// The sum, wrapped round.
    #[inline(always)]
    pub fn plus<const OTHER: usize>(mut self, other: Number<S, OTHER>) -> Self {
        let none = Plane::<S>::splat(self.0[0].token(), 0);
        let mut carry = none;
        for bit in 0..BITS {
            let (own, other) = (self.0[bit], if bit < OTHER { other.0[bit] } else { none });
            (self.0[bit], carry) = (own ^ other ^ carry, own & other | (own ^ other) & carry);
        }
        self
    }

    /// The lanes in which it is less than `other`.
    #[inline(always)]
    pub fn below(self, other: Self) -> Plane<S> {
        let mut is_less = Plane::<S>::splat(self.0[0].token(), 0);
        for bit in 0..BITS {
            is_less = majority([!self.0[bit], other.0[bit], is_less]);
        }
        is_less
    }

    /// Takes the value of `other` in the `lanes`.
    #[inline(always)]
    pub fn set(&mut self, lanes: Plane<S>, other: &Self) {
        for bit in 0..BITS {
            self.0[bit] = pick(lanes, other.0[bit], self.0[bit]);
        }
    }
}
