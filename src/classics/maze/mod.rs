//! The maze's format. Its search suits any grid, and is in `search`.

mod digit_cells;
#[cfg(feature = "extras")]
mod explain;
mod format;
#[cfg(test)]
mod tests;

#[cfg(feature = "extras")]
pub use explain::{explain, USAGE};
