//! SDNU 1253: Moore's Nim-k. The fields of its format, with our limits.

#[cfg(feature = "extras")]
mod explain;

#[cfg(feature = "extras")]
pub use explain::{explain, USAGE};

use super::Number;

/// The first number of the input.
pub const CASES: Number = Number::new("the number of cases T", 0..=u64::MAX);
/// The first number of a case.
pub const HEAPS: Number = Number::new("the number of heaps N", 0..=u64::MAX);
/// How many heaps a move may change.
pub const REACH: Number = Number::new("the heaps in a move M", 1..=u64::MAX);
/// The stones in one heap.
pub const HEAP: Number = Number::new("a heap", 0..=1_000_000_000_000_000_000);
