//! HDU 5795: A Simple Nim. The fields of its format, with our limits.

#[cfg(feature = "extras")]
mod explain;

#[cfg(feature = "extras")]
pub use explain::{explain, USAGE};

use super::Number;

/// The first number of the input.
pub const CASES: Number = Number::new("the number of cases T", 0..=u64::MAX);
/// The first number of a case.
pub const HEAPS: Number = Number::new("the number of heaps n", 0..=u64::MAX);
/// The stones in one heap.
pub const HEAP: Number = Number::new("a heap", 0..=1_000_000_000_000_000_000);
