//! HDU 1010: walks of an exact length, on grids of up to 8 by 8.

mod backtracking;
#[cfg(feature = "extras")]
mod explain;
mod profile_dp;

pub use backtracking::{exact_walk, has_exact_walk, MAX_WALK_SIDE};
#[cfg(feature = "extras")]
pub use explain::{explain, USAGE};
