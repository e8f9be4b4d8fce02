//! A small library for contest problems. `examples/` has short solutions that use it.
//!
//! | Module | Job |
//! |---|---|
//! | [`search`] | breadth-first search, Dijkstra, A* and IDA*, on arrays or over any states; grids |
//! | [`grundy`] | Grundy values of any position; the Nims; games with draws |
//! | [`io`] | fast, literal input and output |

#![deny(unsafe_code)]
#![warn(missing_docs)]

#[doc(hidden)]
pub mod classics;
pub mod grundy;
pub mod io;
pub mod search;

// Programs may still know these by the paths that they were released under.
#[doc(hidden)]
pub use {classics as judge, classics::zuma};
