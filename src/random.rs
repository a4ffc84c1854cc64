//! Random numbers that depend only on a seed and a place in a series.

use fastrand::Rng;

/// Hashes the seed and the number, so that neighbours in either have nothing in common.
pub fn series(seed: u64, number: u64) -> Rng {
    let seed = Rng::with_seed(seed).u64(..);
    Rng::with_seed(Rng::with_seed(seed ^ number).u64(..))
}
