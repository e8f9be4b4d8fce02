//! Seeded randomness that is the same on every platform.

use chacha20::rand_core::{Rng, SeedableRng};
use chacha20::ChaCha8Rng;
use std::ops::RangeInclusive;

/// ChaCha's stream is fixed by its specification. The `rand` crate's ways of drawing from a
/// stream change between versions, so the few that are needed are fixed here.
pub struct Random(ChaCha8Rng);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    pub fn number(&mut self, range: RangeInclusive<u64>) -> u64 {
        let span = u128::from(range.end() - range.start()) + 1;
        range.start() + ((u128::from(self.0.next_u64()) * span) >> 64) as u64
    }

    pub fn size(&mut self, range: RangeInclusive<usize>) -> usize {
        self.number(*range.start() as u64..=*range.end() as u64) as usize
    }

    pub fn percent(&mut self, chance: u64) -> bool {
        self.number(0..=99) < chance
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.size(0..=items.len() - 1)]
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.size(0..=last));
        }
    }

    /// `count` things, each made by `make`.
    pub fn many<T>(&mut self, count: usize, mut make: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..count).map(|_| make(self)).collect()
    }
}
