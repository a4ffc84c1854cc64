//! Operations on vectors whose lanes each hold a set of digits, bit 0 standing for 1.
//!
//! Everything between a dispatch and a vector operation must be inlined, or it is compiled without
//! the CPU's vector instructions. Hence `#[inline(always)]` and [`three!`] in place of closures.

use fearless_simd::prelude::*;

/// The set of all nine digits.
pub const ALL: u16 = 0x1ff;

/// A vector of digit sets, of any width.
pub trait Sets<S: Simd>: SimdInt<S, Element = u16> {}
impl<S: Simd, V: SimdInt<S, Element = u16>> Sets<S> for V {}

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

/// Runs vector code as a function of its own, which keeps it out of its caller's registers.
#[inline(never)]
pub fn apart<S: Simd>(simd: S, code: impl FnOnce()) {
    simd.vectorize(code);
}

/// Runs vector code in place, but [`apart`] in a debug build. There every value has its own stack
/// slot, and all nine boxes in one function would overflow a thread's stack.
#[inline(always)]
pub fn inline_if_optimised<S: Simd>(simd: S, code: impl FnOnce()) {
    if cfg!(debug_assertions) { apart(simd, code) } else { code() }
}

/// Whether the level is AVX-512, which counts and shifts 16-bit lanes in one instruction.
#[inline(always)]
pub const fn is_wide<S: Simd>() -> bool {
    S::u16s::LEN == 32
}

#[inline(always)]
pub fn union<S: Simd, V: Sets<S>>([a, b, c]: [V; 3]) -> V {
    a | b | c
}

/// The digits that are in at least two of three sets.
#[inline(always)]
pub fn majority<S: Simd, V: Sets<S>>([a, b, c]: [V; 3]) -> V {
    a & b | c & (a | b)
}

/// Each set of `open`, less the digits in the other two sets of `held`.
#[inline(always)]
pub fn exclude<S: Simd, V: Sets<S>>(open: [V; 3], held: [V; 3]) -> [V; 3] {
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

/// The sets of one digit, with the others emptied.
#[inline(always)]
pub fn singles<S: Simd, V: Sets<S>>(simd: S, set: V) -> V {
    if is_wide::<S>() {
        // The other digits are a count that shifts the whole set out: AVX-512 does not wrap counts.
        return set >> drop_lowest(set);
    }
    drop_lowest(set).simd_eq(0).select(set, V::splat(simd, 0))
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
