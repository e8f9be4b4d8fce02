//! Zuma: insert balls from a hand into a row, where runs of three or more vanish in a chain.

mod board;
mod bound;
pub(crate) mod deepening;
#[cfg(feature = "extras")]
mod explain;
mod format;
mod hand;
mod solver;
#[cfg(test)]
mod tests;
mod turns;

pub use board::{Board, Colour};
#[cfg(feature = "extras")]
pub use explain::{explain, USAGE};
pub use hand::Hand;
pub use solver::{fewest_inserts, winning_inserts, Insert};
