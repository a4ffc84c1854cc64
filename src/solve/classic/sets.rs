//! Operations on vectors whose lanes hold sets of digits, in one of two layouts: see [`Word`].
//!
//! Everything between a dispatch and a vector operation must be inlined, or it is compiled without
//! the CPU's vector instructions. Hence `#[inline(always)]` and [`three!`] in place of closures.

use fearless_simd::prelude::*;

/// The set of all nine digits, in a 16-bit lane.
pub const ALL: u16 = 0x1ff;

/// A vector of any width with a whole set in each 16-bit lane, bit 0 standing for 1.
pub trait Sets<S: Simd>: SimdInt<S, Element = u16> {}
impl<S: Simd, V: SimdInt<S, Element = u16>> Sets<S> for V {}

/// One of the `N` vectors that hold a set of digits in each lane. [`Sets`] need one. Where a lane is
/// a single bit, each digit has its own. A *flag* has all of a lane's bits set, or none.
pub trait Word<S: Simd, const N: usize>: SimdInt<S> {
    const NONE: Self::Element;
    /// Flags the lanes with a digit in this word.
    fn has_any(self) -> Self;
    /// Keeps only the digits of `allowed` in the lanes where `condition` is not empty.
    fn keep_if(self, condition: Self, allowed: Self) -> Self;
    /// Flags the lanes with an odd number of digits in this word.
    fn is_odd(self) -> Self;
    /// Empties the lanes with several digits in this word.
    fn if_single(self) -> Self;
    /// Flags the lanes in which one of these words is empty.
    fn has_gap(words: [[Self; 3]; 3]) -> Self;
    /// Not empty in the lanes with at least three digits in a whole set.
    fn has_three(set: [Self; N]) -> Self;
}

impl<S: Simd, V: Sets<S>> Word<S, 1> for V {
    const NONE: u16 = 0;

    #[inline(always)]
    fn has_any(self) -> Self {
        !flag::<S, V>(self.token(), self.simd_eq(0))
    }

    #[inline(always)]
    fn keep_if(self, condition: Self, allowed: Self) -> Self {
        condition.simd_eq(0).select(self, self & allowed)
    }

    #[inline(always)]
    fn is_odd(self) -> Self {
        flag(self.token(), (self.count_ones() & 1).simd_eq(1))
    }

    #[inline(always)]
    fn if_single(self) -> Self {
        if is_wide::<S>() {
            // The other digits are a count that shifts the whole set out: AVX-512 does not wrap counts.
            return self >> drop_lowest(self);
        }
        self & flag::<S, V>(self.token(), drop_lowest(self).simd_eq(0))
    }

    #[inline(always)]
    fn has_gap(words: [[Self; 3]; 3]) -> Self {
        let [a, b, c] = three!(r => words[r][0].min(words[r][1]).min(words[r][2]));
        flag(a.token(), a.min(b).min(c).simd_eq(0))
    }

    #[inline(always)]
    fn has_three([set]: [Self; 1]) -> Self {
        if is_wide::<S>() { set.count_ones().saturating_sub(2) } else { drop_lowest(drop_lowest(set)) }
    }
}

impl<S: Simd, V: SimdInt<S, Element = u64>> Word<S, 9> for V {
    const NONE: u64 = 0;

    #[inline(always)]
    fn has_any(self) -> Self {
        self
    }

    #[inline(always)]
    fn keep_if(self, condition: Self, allowed: Self) -> Self {
        self & (allowed | !condition)
    }

    #[inline(always)]
    fn is_odd(self) -> Self {
        self
    }

    #[inline(always)]
    fn if_single(self) -> Self {
        self
    }

    #[inline(always)]
    fn has_gap(words: [[Self; 3]; 3]) -> Self {
        !common(three!(r => common(words[r])))
    }

    #[inline(always)]
    fn has_three(set: [Self; 9]) -> Self {
        let thirds = three!(i => three!(j => set[i * 3 + j]));
        let (ones, twos) = (three!(i => parity(thirds[i])), three!(i => majority(thirds[i])));
        common(ones) | union(ones) & union(twos) | majority(twos)
    }
}

/// `[e(0), e(1), e(2)]`, without a closure that might fail to inline.
macro_rules! three {
    ($i:ident => $e:expr) => {
        [
            { let $i: usize = 0; $e },
            { let $i: usize = 1; $e },
            { let $i: usize = 2; $e },
        ]
    };
}
pub(super) use three;

/// `[e(0), …, e(n - 1)]`, likewise.
macro_rules! each {
    ($i:ident in $n:expr => $e:expr) => {{
        let mut all = [{ let $i: usize = 0; $e }; $n];
        for $i in 1..$n {
            all[$i] = $e;
        }
        all
    }};
}
pub(super) use each;

/// Runs vector code as a function of its own, which keeps it out of its caller's registers.
macro_rules! apart {
    ($simd:expr => $code:expr) => {
        $crate::solve::classic::sets::call(
            $simd,
            #[inline(always)]
            || $code,
        )
    };
}
pub(super) use apart;

#[inline(never)]
pub fn call<S: Simd, R>(simd: S, code: impl FnOnce() -> R) -> R {
    simd.vectorize(code)
}

/// Whether the level is AVX-512, which counts and shifts 16-bit lanes in one instruction.
#[inline(always)]
pub const fn is_wide<S: Simd>() -> bool {
    S::u16s::LEN == 32
}

#[inline(always)]
pub fn union<S: Simd, V: SimdInt<S>>([a, b, c]: [V; 3]) -> V {
    a | b | c
}

#[inline(always)]
pub fn common<S: Simd, V: SimdInt<S>>([a, b, c]: [V; 3]) -> V {
    a & b & c
}

/// The digits that are in one of three sets, or in all.
#[inline(always)]
pub fn parity<S: Simd, V: SimdInt<S>>([a, b, c]: [V; 3]) -> V {
    a ^ b ^ c
}

/// `yes` in the lanes that are `flagged`, and `no` in the others.
#[inline(always)]
pub fn pick<S: Simd, V: SimdInt<S>>(flagged: V, yes: V, no: V) -> V {
    yes & flagged | no & !flagged
}

#[inline(always)]
fn flag<S: Simd, V: Sets<S>>(simd: S, lanes: V::Mask) -> V {
    lanes.select(V::splat(simd, u16::MAX), V::splat(simd, 0))
}

/// The digits that are in at least two of three sets.
#[inline(always)]
pub fn majority<S: Simd, V: SimdInt<S>>([a, b, c]: [V; 3]) -> V {
    a & b | c & (a | b)
}

/// Each set of `open`, less the digits in the other two sets of `held`.
#[inline(always)]
pub fn exclude<S: Simd, V: SimdInt<S>>(open: [V; 3], held: [V; 3]) -> [V; 3] {
    three!(i => open[i] & !(held[(i + 1) % 3] | held[(i + 2) % 3]))
}

#[inline(always)]
pub fn drop_lowest<S: Simd, V: Sets<S>>(set: V) -> V {
    // With only sixteen registers, the constant of a plain subtraction is made anew each time.
    set & if is_wide::<S>() { set - 1 } else { set.saturating_sub(1) }
}

#[inline(always)]
pub fn lowest<S: Simd, V: Sets<S>>(set: V) -> V {
    set & !(set - 1)
}

/// `preferred`, or `fallback` where that is empty.
#[inline(always)]
pub fn or_else<S: Simd, V: Sets<S>>(preferred: V, fallback: V) -> V {
    preferred.simd_eq(0).select(fallback, preferred)
}

/// The lanes that hold at most `N` digits.
#[inline(always)]
pub fn at_most<const N: u16, S: Simd, V: Sets<S>>(mut set: V) -> V::Mask {
    if is_wide::<S>() {
        return set.count_ones().simd_le(N);
    }
    for _ in 0..N {
        set = drop_lowest(set);
    }
    set.simd_eq(0)
}

/// The set of the cell value in byte `from[i % 16]` of each 16-byte block, for byte `i`.
/// Both bytes of a lane must name the same value.
#[inline(always)]
pub fn sets_of_values<S: Simd, V: Sets<S>>(simd: S, values: V, from: [u8; 16]) -> V {
    const BITS: [u8; 16] = [0, 1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0];
    let doubled = values.swizzle_dyn_within_blocks(repeat::<S, V>(simd, from));
    // A lane's high byte looks up `value - 8`, which finds bit 0 for a nine and nothing otherwise.
    let indices = doubled.max(doubled & 0xff | 0x0800) - 0x0800;
    V::from_bytes(repeat::<S, V>(simd, BITS)).swizzle_dyn_within_blocks(indices.to_bytes())
}

/// The same sixteen bytes in every block.
#[inline(always)]
pub fn repeat<S: Simd, V: Sets<S>>(simd: S, block: [u8; 16]) -> V::ByteVector {
    V::ByteVector::from_fn(
        simd,
        #[inline(always)]
        |byte| block[byte % 16],
    )
}

/// The value, from 1 to 9, of each one-digit set.
#[inline(always)]
pub fn values_of_sets<S: Simd, V: Sets<S>>(set: V) -> V {
    (set + set - 1).count_ones()
}
