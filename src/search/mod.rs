//! Searches: on a grid, and over the states of a puzzle.

mod astar;
mod deepening;
mod grid;
mod sweep;
mod walk;

pub use astar::{shortest_distance, shortest_path};
pub use deepening::{iterative_deepening, Puzzle};
pub use grid::{Cell, Direction, Grid, Maze};
pub use walk::{exact_walk, has_exact_walk, MAX_WALK_SIDE};
