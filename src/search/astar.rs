//! A* on a grid, with the Manhattan distance and no heap. Time O(cells), one bit a cell.
//!
//! A cell's estimate is the steps taken plus the Manhattan distance left. A step towards the goal
//! keeps it and any other step raises it by 2, so the queue only ever holds two values: two
//! stacks are enough. Last in, first out also breaks ties well, by pressing on along one path.

use super::{Direction, Maze};

/// The fewest steps from start to goal, or `None` if there is no way.
///
/// ```
/// use oj_classics::judge::{Legend, Reader};
/// use oj_classics::search::shortest_distance;
///
/// let maze = Reader::from_bytes("213\n000").maze(2, 3, &Legend::DIGITS)?;
/// assert_eq!(shortest_distance(&maze), Some(4));
/// # Ok::<(), oj_classics::judge::Error>(())
/// ```
pub fn shortest_distance(maze: &Maze) -> Option<usize> {
    search(maze, |_, _| {})
}

/// The steps of a shortest path. It takes two more bits a cell than [`shortest_distance`].
///
/// ```
/// use oj_classics::judge::{Legend, Reader};
/// use oj_classics::search::{shortest_path, Direction::*};
///
/// let maze = Reader::from_bytes("213\n000").maze(2, 3, &Legend::DIGITS)?;
/// assert_eq!(shortest_path(&maze), Some(vec![Down, Right, Right, Up]));
/// # Ok::<(), oj_classics::judge::Error>(())
/// ```
pub fn shortest_path(maze: &Maze) -> Option<Vec<Direction>> {
    let mut arrivals = vec![0u8; maze.grid.words.len() * 16];
    let steps = search(maze, |at, direction| {
        arrivals[at / 4] |= (direction as u8) << (at % 4 * 2);
    })?;
    let mut path = vec![Direction::Up; steps];
    let mut at = maze.grid.index(maze.goal);
    for step in path.iter_mut().rev() {
        let direction = usize::from(arrivals[at / 4] >> (at % 4 * 2) & 3);
        *step = Direction::ALL[direction];
        at = at.wrapping_sub(offsets(maze)[direction]);
    }
    Some(path)
}

/// What a step adds to a cell's index, in the order of [`Direction::ALL`].
fn offsets(maze: &Maze) -> [usize; 4] {
    let width = 1usize << maze.grid.shift;
    [width.wrapping_neg(), width, usize::MAX, 1]
}

/// Tells `on_close` each cell's index, and the last step of a shortest path to it.
fn search(maze: &Maze, mut on_close: impl FnMut(usize, usize)) -> Option<usize> {
    if !maze.has_open_ends() {
        return None;
    }
    // Closing a cell turns it into a wall of this copy.
    let mut open = maze.grid.words.clone();
    let is_open = |open: &[u64], at: usize| open[at / 64] >> (at % 64) & 1 == 1;
    let (shift, offsets) = (maze.grid.shift, offsets(maze));
    let split = |at: usize| (at >> shift, at & ((1 << shift) - 1));
    let goal = maze.grid.index(maze.goal);
    let (goal_row, goal_column) = split(goal);

    // An entry is a cell's index, above two bits for the step that led there.
    let mut now = vec![(maze.grid.index(maze.start) << 2) as u32];
    let mut later: Vec<u32> = Vec::new();
    let mut estimate = maze.start.manhattan_distance(maze.goal);
    while !now.is_empty() {
        while let Some(entry) = now.pop() {
            let at = entry as usize >> 2;
            // Close on pop, never on push: a cell that waits in `later` may yet be reached now.
            if !is_open(&open, at) {
                continue;
            }
            open[at / 64] &= !(1 << (at % 64));
            on_close(at, entry as usize & 3);
            if at == goal {
                return Some(estimate);
            }
            let (row, column) = split(at);
            let nearer =
                [row > goal_row, row < goal_row, column > goal_column, column < goal_column];
            let mut ways = 0u32;
            for (direction, offset) in offsets.into_iter().enumerate() {
                ways |= u32::from(is_open(&open, at.wrapping_add(offset))) << direction;
            }
            // The longer axis goes on the stack last, and so is tried first: near the diagonal
            // a wall in the way can still be passed at no cost.
            let first = if row.abs_diff(goal_row) > column.abs_diff(goal_column) { 2 } else { 0 };
            ways = (ways | ways << 4) >> first & 15;
            while ways != 0 {
                let direction = (ways.trailing_zeros() as usize + first) % 4;
                ways &= ways - 1;
                let entry = (at.wrapping_add(offsets[direction]) << 2 | direction) as u32;
                if nearer[direction] {
                    now.push(entry);
                } else {
                    // In open country most waiting cells get closed first. Drop them, not grow.
                    if later.len() == later.capacity() {
                        later.retain(|&entry| is_open(&open, entry as usize >> 2));
                        later.reserve(later.len());
                    }
                    later.push(entry);
                }
            }
        }
        std::mem::swap(&mut now, &mut later);
        estimate += 2;
    }
    None
}
