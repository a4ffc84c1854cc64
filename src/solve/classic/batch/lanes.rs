//! Search nodes side by side in vector lanes, and how they move between groups of lanes.

use fearless_simd::prelude::*;

/// The words of a node. The first 36 are the six placements of three bands and three stacks.
pub const WORDS: usize = 40;
/// Which puzzle the node belongs to.
pub const OWNER: usize = 36;
/// Where the node lies in its puzzle's search tree; see [`super::ledger`].
pub const PATH: usize = 37;
/// How many placements the node had when it was last swept.
pub const TOTAL: usize = 38;
/// The branch that the node has yet to take: a digit's bit, and a band above it.
pub const CHOICE: usize = 39;

/// A node in each lane that `live` names. Other lanes hold leftovers, which are never read as nodes.
#[derive(Clone, Copy)]
pub struct Group<S: Simd> {
    pub words: [S::u16s; WORDS],
    pub live: u64,
}

impl<S: Simd> Group<S> {
    /// The mask of all lanes.
    pub const FULL: u64 = u64::MAX >> (64 - S::u16s::LEN);

    #[inline(always)]
    pub fn empty(simd: S) -> Self {
        Self { words: [S::u16s::splat(simd, 0); WORDS], live: 0 }
    }

    /// Copies nodes from the `wanted` lanes of `source` into free lanes, lowest first, as many as
    /// fit, which must be at least one. Returns the lanes that were copied.
    #[inline(always)]
    pub fn take(&mut self, simd: S, source: &Self, wanted: u64) -> u64 {
        let (zero, free) = (S::u16s::splat(simd, 0), !self.live & Self::FULL);
        let own_bytes = S::u16s::from_fn(
            simd,
            #[inline(always)]
            |lane| lane as u16 * 0x0202 + 0x0100,
        );

        // One shuffle serves every word. It is zero in the lanes that stay as they are.
        let from = own_bytes
            .compress(S::mask16s::from_bitmask(simd, wanted))
            .expand(S::mask16s::from_bitmask(simd, free));
        let filled = from.simd_ne(0);
        let into = filled.select(!zero, zero).to_bytes().simd_ne(0);
        for (word, source) in self.words.iter_mut().zip(&source.words) {
            *word = S::u16s::from_bytes(
                into.select(source.to_bytes().swizzle_dyn(from.to_bytes()), word.to_bytes()),
            );
        }
        self.live |= filled.to_bitmask();
        let last_copied = from.reduce_max() >> 9;
        wanted & ((2 << last_copied) - 1)
    }
}

/// Nodes that wait for a lane, the newest on top.
pub struct Pool<S: Simd> {
    groups: Vec<Group<S>>,
    /// How many of `groups` are in use. The rest are kept so that they need no clearing.
    depth: usize,
}

impl<S: Simd> Pool<S> {
    pub const fn new() -> Self {
        Self { groups: Vec::new(), depth: 0 }
    }

    #[inline(always)]
    pub fn top(&mut self) -> Option<&mut Group<S>> {
        while self.groups[..self.depth].last()?.live == 0 {
            self.depth -= 1;
        }
        self.groups[..self.depth].last_mut()
    }

    /// Copies in the `lanes` of `source`.
    #[inline(always)]
    pub fn push(&mut self, simd: S, source: &Group<S>, mut lanes: u64) {
        while lanes != 0 {
            if self.depth == 0 || self.groups[self.depth - 1].live == Group::<S>::FULL {
                if self.depth == self.groups.len() {
                    self.groups.push(Group::empty(simd));
                }
                self.depth += 1;
            }
            lanes ^= self.groups[self.depth - 1].take(simd, source, lanes);
        }
    }
}
