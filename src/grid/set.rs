//! Small sets, a bit for each member.

use std::fmt;
use std::marker::PhantomData;
use std::ops::{BitAnd, BitOr, BitOrAssign, BitXorAssign, Sub};

/// What a [`Set`] can hold: values that are numbered from 0.
pub trait Member: Copy {
    /// Its number.
    fn index(self) -> usize;
    /// The value with this number.
    fn from_index(index: usize) -> Self;
}

impl Member for usize {
    fn index(self) -> usize {
        self
    }

    fn from_index(index: usize) -> Self {
        index
    }
}

/// What the bits of a [`Set`] are kept in: a whole number, or an array of them.
pub trait Bits: Copy + Eq {
    /// No bit is set.
    const ZERO: Self;
    /// Only this bit is set.
    fn single(index: usize) -> Self;
    /// Sets this bit.
    #[inline(always)]
    fn insert(&mut self, index: usize) {
        *self = self.or(Self::single(index));
    }
    /// Clears this bit.
    #[inline(always)]
    fn remove(&mut self, index: usize) {
        *self = self.and_not(Self::single(index));
    }
    /// Whether this bit is set.
    fn has(&self, index: usize) -> bool;
    /// The bits of either.
    fn or(self, other: Self) -> Self;
    /// The bits of both.
    fn and(self, other: Self) -> Self;
    /// Its bits that `other` lacks.
    fn and_not(self, other: Self) -> Self;
    /// How many bits are set.
    fn count(self) -> usize;
    /// The bits that are set, lowest first.
    fn ones(self) -> impl Iterator<Item = usize> + Clone;
}

macro_rules! bits_of_number {
    ($($number:ty),*) => {$(
        impl Bits for $number {
            const ZERO: Self = 0;

            #[inline(always)]
            fn single(index: usize) -> Self {
                1 << index
            }

            #[inline(always)]
            fn has(&self, index: usize) -> bool {
                self >> index & 1 == 1
            }

            #[inline(always)]
            fn or(self, other: Self) -> Self {
                self | other
            }

            #[inline(always)]
            fn and(self, other: Self) -> Self {
                self & other
            }

            #[inline(always)]
            fn and_not(self, other: Self) -> Self {
                self & !other
            }

            #[inline(always)]
            fn count(self) -> usize {
                self.count_ones() as usize
            }

            #[inline(always)]
            fn ones(mut self) -> impl Iterator<Item = usize> + Clone {
                std::iter::from_fn(move || {
                    let index = (self != 0).then(|| self.trailing_zeros() as usize);
                    self &= self.wrapping_sub(1);
                    index
                })
            }
        }
    )*};
}

bits_of_number!(u16, u32, u64, u128);

impl<const WORDS: usize> Bits for [u64; WORDS] {
    const ZERO: Self = [0; WORDS];

    fn single(index: usize) -> Self {
        std::array::from_fn(|word| u64::from(word == index / 64) << (index % 64))
    }

    #[inline(always)]
    fn insert(&mut self, index: usize) {
        self[index / 64] |= 1 << (index % 64);
    }

    #[inline(always)]
    fn remove(&mut self, index: usize) {
        self[index / 64] &= !(1 << (index % 64));
    }

    fn has(&self, index: usize) -> bool {
        self[index / 64].has(index % 64)
    }

    fn or(self, other: Self) -> Self {
        std::array::from_fn(|word| self[word] | other[word])
    }

    fn and(self, other: Self) -> Self {
        std::array::from_fn(|word| self[word] & other[word])
    }

    fn and_not(self, other: Self) -> Self {
        std::array::from_fn(|word| self[word] & !other[word])
    }

    fn count(self) -> usize {
        self.into_iter().map(u64::count).sum()
    }

    fn ones(self) -> impl Iterator<Item = usize> + Clone {
        let (mut word, mut bits) = (0, self[0]);
        std::iter::from_fn(move || {
            while bits == 0 {
                word += 1;
                bits = *self.get(word)?;
            }
            let index = word * 64 + bits.trailing_zeros() as usize;
            bits &= bits - 1;
            Some(index)
        })
    }
}

/// A set of `T`s, kept in the bits of a `B`. `|`, `&` and `-` give unions, intersections and differences.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Set<T, B>(B, PhantomData<T>);

impl<T: Member, B: Bits> Set<T, B> {
    /// The set with no member.
    pub const EMPTY: Self = Self::from_bits(B::ZERO);

    pub(crate) const fn from_bits(bits: B) -> Self {
        Self(bits, PhantomData)
    }

    pub(crate) const fn bits(self) -> B {
        self.0
    }

    /// Whether it has `member`.
    #[inline(always)]
    pub fn contains(&self, member: T) -> bool {
        self.0.has(member.index())
    }

    /// Adds `member`. For a large set, this is faster than `|=`.
    #[inline(always)]
    pub fn insert(&mut self, member: T) {
        self.0.insert(member.index());
    }

    /// Takes `member` out.
    #[inline(always)]
    pub fn remove(&mut self, member: T) {
        self.0.remove(member.index());
    }

    /// How many members it has.
    #[inline(always)]
    pub fn len(self) -> usize {
        self.0.count()
    }

    /// Whether it has none.
    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0 == B::ZERO
    }

    /// Its members, lowest first.
    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = T> + Clone {
        self.0.ones().map(T::from_index)
    }

    /// Its lowest member.
    #[inline(always)]
    pub fn first(self) -> Option<T> {
        self.iter().next()
    }

    /// Its member, if it has exactly one.
    #[inline(always)]
    pub fn only(self) -> Option<T> {
        let mut members = self.iter();
        members.next().filter(|_| members.next().is_none())
    }
}

impl<T: Member, B: Bits> Default for Set<T, B> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<T: Member, B: Bits> From<T> for Set<T, B> {
    #[inline(always)]
    fn from(member: T) -> Self {
        Self::from_bits(B::single(member.index()))
    }
}

impl<T: Member, B: Bits> FromIterator<T> for Set<T, B> {
    fn from_iter<I: IntoIterator<Item = T>>(members: I) -> Self {
        members.into_iter().fold(Self::EMPTY, |set, member| set | member)
    }
}

impl<T: Member, B: Bits, Other: Into<Self>> BitOr<Other> for Set<T, B> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Other) -> Self {
        Self::from_bits(self.0.or(other.into().0))
    }
}

impl<T: Member, B: Bits, Other: Into<Self>> BitOrAssign<Other> for Set<T, B> {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Other) {
        *self = *self | other;
    }
}

impl<T: Member, B: Bits> BitAnd for Set<T, B> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self::from_bits(self.0.and(other.0))
    }
}

impl<T: Member, B: Bits, Other: Into<Self>> Sub<Other> for Set<T, B> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Other) -> Self {
        Self::from_bits(self.0.and_not(other.into().0))
    }
}

impl<T: Member + fmt::Debug, B: Bits> fmt::Debug for Set<T, B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

impl<T: Member, B: Bits + BitXorAssign> BitXorAssign for Set<T, B> {
    #[inline(always)]
    fn bitxor_assign(&mut self, other: Self) {
        self.0 ^= other.0;
    }
}
