//! Walks of an exact length that repeat no cell, on grids of up to 8 by 8.
//!
//! A set of cells is one `u64`, a byte to a row, so a flood fill moves its whole front in a few
//! instructions. That is cheap enough to ask at every step which cells are still of any use.
//! The rare grid that defeats those cuts goes to the profile DP, whose time is bounded.

use super::profile_dp::walk_lengths;
use crate::search::bitboard::{neighbours, shifts, three_or_more, two_or_more, Cells};
use crate::search::{Cell, Direction, Maze};

/// The most rows or columns for [`has_exact_walk`].
pub const MAX_WALK_SIDE: usize = 8;

const BLACK: Cells = 0xaa55_aa55_aa55_aa55;

/// Whether a walk that repeats no cell reaches the goal at exactly step `steps`, and not before.
///
/// About a microsecond for most grids, and a few milliseconds at worst.
///
/// ```
/// use oj_classics::classics::hdu1010::has_exact_walk;
/// use oj_classics::search::{Cell, Grid, Maze};
///
/// let [start, goal] = [0, 1].map(|column| Cell { row: 0, column });
/// let maze = Maze { grid: Grid::from_fn(2, 2, |_| true), start, goal };
/// let lengths: Vec<u64> = (0..9).filter(|&steps| has_exact_walk(&maze, steps)).collect();
/// assert_eq!(lengths, [1, 3]);
/// ```
///
/// # Panics
/// If a side is above [`MAX_WALK_SIDE`].
pub fn has_exact_walk(maze: &Maze, steps: u64) -> bool {
    let free = open_cells(maze);
    maze.has_open_ends() && decide(bit(maze.start), free, bit(maze.goal), steps)
}

/// The steps of such a walk, found by asking [`has_exact_walk`]'s question at each one.
///
/// ```
/// use oj_classics::classics::hdu1010::exact_walk;
/// use oj_classics::search::{Cell, Direction::*, Grid, Maze};
///
/// let [start, goal] = [0, 1].map(|column| Cell { row: 0, column });
/// let maze = Maze { grid: Grid::from_fn(2, 2, |_| true), start, goal };
/// assert_eq!(exact_walk(&maze, 3), Some(vec![Down, Right, Up]));
/// ```
///
/// # Panics
/// If a side is above [`MAX_WALK_SIDE`].
pub fn exact_walk(maze: &Maze, steps: u64) -> Option<Vec<Direction>> {
    if !has_exact_walk(maze, steps) {
        return None;
    }
    let (mut at, mut free, mut moves) = (maze.start, open_cells(maze), Vec::new());
    for left in (0..steps).rev() {
        free &= !bit(at);
        let (direction, next) = Direction::ALL.into_iter().find_map(|direction| {
            let next = maze.grid.step(at, direction)?;
            let works = free & bit(next) != 0 && decide(bit(next), free, bit(maze.goal), left);
            works.then_some((direction, next))
        })?;
        moves.push(direction);
        at = next;
    }
    Some(moves)
}

fn bit(cell: Cell) -> Cells {
    1 << (8 * cell.row + cell.column)
}

fn open_cells(maze: &Maze) -> Cells {
    let side = maze.grid.rows().max(maze.grid.columns());
    assert!(side <= MAX_WALK_SIDE, "the grid is too large");
    maze.grid.first_tile()
}

fn decide(start: Cells, free: Cells, goal: Cells, steps: u64) -> bool {
    if start == goal || steps == 0 {
        return start == goal && steps == 0;
    }
    // Every step changes colour on a chessboard.
    let ends_differ = (start & BLACK == 0) != (goal & BLACK == 0);
    if steps >= 64 || ends_differ != (steps % 2 == 1) {
        return false;
    }
    let (free, steps) = (free & !start & !goal, steps as u32);
    // The DP's time doubles with every six cells, so the search gets patience in proportion.
    // A walk that is hard to find from one end is often easy from the other.
    let mut patience = [2, 32].map(|share| share << (free.count_ones() / 6));
    extend(start, free, goal, steps, &mut patience[0])
        .or_else(|| extend(goal, free, start, steps, &mut patience[1]))
        .unwrap_or_else(|| walk_lengths(free, start | goal) >> steps & 1 == 1)
}

/// Whether `left` more steps through `free` can end on `goal`; `None` if `patience` runs out.
fn extend(at: Cells, free: Cells, goal: Cells, left: u32, patience: &mut u32) -> Option<bool> {
    if left == 1 {
        return Some(neighbours(at) & goal != 0);
    }
    let exits = neighbours(at) & free;
    if exits & exits.wrapping_sub(1) == 0 {
        // With no choice to make, there is nothing to think about.
        return if exits == 0 {
            Some(false)
        } else {
            extend(exits, free ^ exits, goal, left - 1, patience)
        };
    }
    *patience = patience.checked_sub(1)?;
    let free = without_dead_ends(near_goal(free, goal, left), at | goal);
    // The cells before the goal alternate in colour, starting with the one that `at` is not.
    let own = if at & BLACK != 0 { BLACK } else { !BLACK };
    if (free & !own).count_ones() < left / 2 || (free & own).count_ones() < (left - 1) / 2 {
        return Some(false);
    }
    // Hug the walls: a cell with few ways out is the likeliest to be stranded if it has to wait.
    let ways_out = shifts(free | goal);
    let (cramped, narrow) = (!two_or_more(ways_out), !three_or_more(ways_out));
    let prefer = |cells: Cells, kind: Cells| if cells & kind != 0 { cells & kind } else { cells };
    let mut exits = exits & free;
    while exits != 0 {
        let next = 1 << prefer(prefer(exits, narrow), cramped).trailing_zeros();
        exits ^= next;
        if extend(next, free ^ next, goal, left - 1, patience)? {
            return Some(true);
        }
    }
    Some(false)
}

/// The part of `free` that is connected to `goal`, less cells that are clearly too far from it.
fn near_goal(free: Cells, goal: Cells, left: u32) -> Cells {
    let spread = |cells: Cells| (cells | neighbours(cells)) & free;
    let mut near = spread(goal);
    // The fill takes four steps between tests, since a mispredicted test costs more time than a
    // few steps that change nothing.
    for _ in 0..(left + 1) / 4 {
        let before = spread(spread(spread(near)));
        near = spread(before);
        if near == before {
            break;
        }
    }
    near
}

/// A cell inside a walk needs a way in and another way out.
fn without_dead_ends(mut free: Cells, ends: Cells) -> Cells {
    loop {
        let before = free & two_or_more(shifts(free | ends));
        free = before & two_or_more(shifts(before | ends));
        if free == before {
            return free;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::tests::{open_neighbours, random_maze};
    use fastrand::Rng;
    use itertools::Itertools;

    #[test]
    fn exact_walks_are_those_that_trying_every_walk_finds() {
        fn lengths(maze: &Maze, walk: &mut Vec<Cell>) -> u64 {
            let at = walk[walk.len() - 1];
            if at == maze.goal {
                return 1 << (walk.len() - 1);
            }
            open_neighbours(maze, at).fold(0, |all, next| {
                if walk.contains(&next) {
                    return all;
                }
                walk.push(next);
                let more = lengths(maze, walk);
                walk.pop();
                all | more
            })
        }
        let random = &mut Rng::with_seed(3);
        for _ in 0..1000 {
            let maze = random_maze(random, 7);
            let all = lengths(&maze, &mut vec![maze.start]);
            for steps in 0..50 {
                let walk = exact_walk(&maze, steps);
                assert_eq!(walk.is_some(), all >> steps & 1 == 1, "{maze:?} in {steps}");
                let Some(moves) = walk else { continue };
                assert_eq!(maze.trail(&moves).nth(steps as usize), Some(maze.goal));
                assert!(maze.trail(&moves).all_unique());
            }
        }
    }

    #[test]
    fn the_search_and_the_profile_dp_agree() {
        let (mut compared, mut skipped) = ([0; 2], 0);
        let mut source = Rng::with_seed(1);
        let mut random = || source.u64(..);
        let shapes = [0x0f0f_0f0f, 0x1f_1f1f_1f1f, 0xff_ffff, 0x0707_0707_0707_0707, !0];
        for round in 0..1500 {
            let shape: Cells = shapes[round % shapes.len()];
            let sparse = if shape == !0 { 0 } else { random() };
            let open = shape & (random() | random() | sparse);
            let [start, goal] = [0; 2].map(|_| loop {
                let cell = 1 << (random() % 64);
                if cell & shape != 0 {
                    break cell;
                }
            });
            if start == goal {
                continue;
            }
            let free = open & !start & !goal;
            let lengths = walk_lengths(free, start | goal);
            for steps in 1..64 {
                let mut patience = 5000;
                let Some(found) = extend(start, free, goal, steps, &mut patience) else {
                    skipped += 1;
                    continue;
                };
                assert_eq!(lengths >> steps & 1 == 1, found, "{free:#x} in {steps}");
                compared[usize::from(found)] += 1;
            }
        }
        let [without_walk, with_walk] = compared;
        assert!(with_walk > 5000 && without_walk > 20 * skipped, "{compared:?}, {skipped} skipped");
    }
}
