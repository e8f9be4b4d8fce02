//! Searches over any states, and faster ones on grids.
//!
//! | To find | Use |
//! |---|---|
//! | the fewest moves | [`breadth_first()`] |
//! | the cheapest path | [`dijkstra`], or [`a_star`] given a lower bound |
//! | the cost of reaching every state | [`least_costs`] |
//! | the cheapest path, where the states would not fit in memory | [`ida_star()`] |
//! | a way through a grid of letters | [`Cell::find`] and [`Cell::neighbours`], with any of those |
//! | a way through millions of cells | [`shortest_distance`], [`shortest_path`] |

mod best_first;
pub(crate) mod bitboard;
mod breadth_first;
mod cell;
mod grid;
mod hash;
mod ida_star;
mod path;
mod search_tree;
#[cfg(test)]
pub(crate) mod tests;
mod tile_a_star;

pub use best_first::{a_star, dijkstra, least_costs};
pub use breadth_first::breadth_first;
pub use cell::{Cell, Direction};
pub(crate) use grid::Row;
pub use grid::{Grid, Maze};
pub use ida_star::ida_star;
pub use path::{Cost, Path};
pub use tile_a_star::{shortest_distance, shortest_path};

// Programs may still know these by the paths that they were released under.
#[doc(hidden)]
pub use crate::classics::hdu1010::{exact_walk, has_exact_walk, MAX_WALK_SIDE};
#[doc(hidden)]
pub use crate::classics::zuma::deepening::{iterative_deepening, Puzzle};
