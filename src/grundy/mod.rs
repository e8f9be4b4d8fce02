//! Impartial games under normal play: who cannot move loses.

mod nim;
mod nim_k;
mod table;

pub use nim::{nim_move, nim_sum};
pub use nim_k::{nim_k_move, BitCounts};
pub use table::{grundy_table, mex};
