//! A* on a grid, with the Manhattan distance and no heap. Time O(cells), one bit a cell.
//!
//! A cell's estimate is the steps taken plus the Manhattan distance left. A step towards the goal
//! keeps it and any other step raises it by 2, so a short ring of stacks, one for each estimate,
//! is a priority queue. Last in, first out also breaks ties well, by pressing on along one path.
//! A corridor offers no choice, so the search runs through it without using the queue.

use super::{Direction, Maze};

/// The stacks in the ring. A run must have fewer steps, or its end would lap the current stack.
const RING: usize = 64;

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
    search(maze, RING - 1, |_, _| {})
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
    // Runs of one step, so that every cell on the way is closed and reported.
    let steps = search(maze, 1, |at, direction| {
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

/// Tells `on_close` each closed cell's index, and the last step of a shortest path to it.
fn search(
    maze: &Maze,
    longest_run: usize,
    mut on_close: impl FnMut(usize, usize),
) -> Option<usize> {
    if !maze.has_open_ends() {
        return None;
    }
    let (cells, shift, offsets) = (&maze.grid.words[..], maze.grid.shift, offsets(maze));
    let (start, goal) = (maze.grid.index(maze.start), maze.grid.index(maze.goal));
    let column = |at: usize| at & ((1 << shift) - 1);
    let gaps =
        |at: usize| ((at >> shift).abs_diff(goal >> shift), column(at).abs_diff(column(goal)));

    // Closing a cell turns it into a wall of this copy.
    let mut open = cells.to_vec();
    // An entry is a cell's index, above two bits for the step that led there.
    let mut ring: [Vec<u32>; RING] = std::array::from_fn(|_| Vec::new());
    let mut estimate = maze.start.manhattan_distance(maze.goal);
    let mut highest = estimate;
    ring[estimate / 2 % RING].push((start << 2) as u32);
    while estimate <= highest {
        while let Some(entry) = ring[estimate / 2 % RING].pop() {
            let (at, arrival) = (entry as usize >> 2, entry as usize & 3);
            // Close on pop, never on push: a cell that is waiting may yet be reached sooner.
            if bit(&open, at) == 0 {
                continue;
            }
            open[at / 64] ^= 1 << (at % 64);
            on_close(at, arrival);
            if at == goal {
                return Some(estimate);
            }
            let (rows_left, columns_left) = gaps(at);
            let taken = estimate - rows_left - columns_left;
            // The longer axis is pushed last and so tried first: near the diagonal, a wall in the
            // way can still be passed at no cost.
            let first = if rows_left > columns_left { 2 } else { 0 };
            let mut choices = (exits(&open, at, offsets[1]) * 0x11) >> first & 15;
            if at != start {
                choices &= !(1 << (arrival ^ 1 ^ first));
            }
            while choices != 0 {
                let direction = (choices.trailing_zeros() as usize ^ first) % 4;
                choices &= choices - 1;
                let Some((end, arrival, steps)) =
                    run(cells, &offsets, at, direction, goal, longest_run)
                else {
                    continue;
                };
                let (rows_left, columns_left) = gaps(end);
                let estimate = taken + steps + rows_left + columns_left;
                highest = highest.max(estimate);
                let stack = &mut ring[estimate / 2 % RING];
                // In open country most waiting cells get closed another way. Drop them, not grow.
                if stack.len() == stack.capacity() {
                    stack.retain(|&entry| bit(&open, entry as usize >> 2) == 1);
                    stack.reserve(stack.len());
                }
                stack.push((end << 2 | arrival) as u32);
            }
        }
        estimate += 2;
    }
    None
}

/// Walks on from `at` while there is one way to go. Returns the cell reached, the last step and
/// the number of steps, or `None` at a dead end.
// On its own, this loop keeps all that it needs in registers.
#[inline(never)]
fn run(
    cells: &[u64],
    offsets: &[usize; 4],
    mut at: usize,
    mut direction: usize,
    goal: usize,
    longest: usize,
) -> Option<(usize, usize, usize)> {
    let mut steps = 0;
    loop {
        at = at.wrapping_add(offsets[direction % 4]);
        steps += 1;
        // Opposite directions differ in their lowest bit.
        let onward = exits(cells, at, offsets[1]) & !(1 << (direction ^ 1));
        if at == goal || steps == longest || onward & onward.wrapping_sub(1) != 0 {
            return Some((at, direction, steps));
        }
        if onward == 0 {
            return None;
        }
        direction = onward.trailing_zeros() as usize;
    }
}

/// A bit for each open neighbour, in the order of [`Direction::ALL`].
#[inline(always)]
fn exits(cells: &[u64], at: usize, width: usize) -> u64 {
    let (word, words_in_row, offset) = (at / 64, width / 64, at % 64);
    let vertical =
        cells[word - words_in_row] >> offset & 1 | (cells[word + words_in_row] >> offset & 1) << 1;
    vertical | bit(cells, at - 1) << 2 | bit(cells, at + 1) << 3
}

fn bit(cells: &[u64], at: usize) -> u64 {
    cells[at / 64] >> (at % 64) & 1
}
