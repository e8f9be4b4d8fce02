//! Impartial games: both players have the same moves, and who cannot move loses.
//!
//! | For | Use |
//! |---|---|
//! | any game | [`Grundy`], or [`grundy_table`] for heaps `0..=n` |
//! | a game that can go on for ever | [`retrograde_analysis`] |
//! | games played side by side, and Nim | [`nim_sum`], [`nim_move`] |
//! | Nim in which who takes the last stone loses | [`misere_nim_wins`], [`misere_nim_move`] |
//! | Nim in which a move may change up to k heaps | [`BitCounts`], [`nim_k_move`] |

mod misere;
mod nim;
mod nim_k;
mod retrograde;
mod sprague_grundy;
mod table;
#[cfg(test)]
mod tests;

pub use misere::{misere_nim_move, misere_nim_wins};
pub use nim::{nim_move, nim_sum};
pub use nim_k::{nim_k_move, BitCounts};
pub use retrograde::{retrograde_analysis, Outcome};
pub use sprague_grundy::{Cycle, Grundy};
pub use table::{grundy_table, mex};
