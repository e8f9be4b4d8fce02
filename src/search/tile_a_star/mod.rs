//! A* on a grid, with the Manhattan distance, a tile of 8 by 8 cells at a time.
//!
//! A cell's estimate is the steps taken plus the Manhattan distance left. A step towards the goal
//! keeps it and any other step raises it by 2, so two lists do the work of a priority queue.
//! A tile is one word, so a few shifts find every cell in it that steps towards the goal can reach,
//! and all of them are closed at once.

mod queue;

use super::bitboard::{neighbours, shifts, two_or_more, Cells, FIRST_COLUMN, LAST_COLUMN};
use super::{Direction, Grid, Maze};
use queue::{Queue, Wave};

const FIRST_ROW: Cells = 0xff;

/// The fewest steps from start to goal, or `None` if there is no way.
///
/// Time O(cells), and often far less. Memory up to 2.5 bits a cell, plus the front of the search.
///
/// ```
/// use oj_classics::search::{shortest_distance, Cell, Grid, Maze};
///
/// let grid = Grid::from_fn(2, 3, |cell| cell != Cell { row: 0, column: 1 });
/// let [start, goal] = [0, 2].map(|column| Cell { row: 0, column });
/// assert_eq!(shortest_distance(&Maze { grid, start, goal }), Some(4));
/// ```
pub fn shortest_distance(maze: &Maze) -> Option<usize> {
    search(maze, |_, _, _| {})
}

/// The steps of a shortest path. It takes two more bits a cell than [`shortest_distance`].
///
/// ```
/// use oj_classics::search::{shortest_path, Cell, Direction::*, Grid, Maze};
///
/// let grid = Grid::from_fn(2, 3, |cell| cell != Cell { row: 0, column: 1 });
/// let [start, goal] = [0, 2].map(|column| Cell { row: 0, column });
/// assert_eq!(shortest_path(&Maze { grid, start, goal }), Some(vec![Down, Right, Right, Up]));
/// ```
pub fn shortest_path(maze: &Maze) -> Option<Vec<Direction>> {
    let mut closed = vec![[0; 2]; maze.grid.tiles.len()];
    let steps = search(maze, |tile, cells, estimate| closed[tile][estimate / 2 % 2] |= cells)?;
    let (goal, across) =
        ([maze.goal.row as isize, maze.goal.column as isize], maze.grid.across as isize);
    let (mut path, mut at) = (vec![Direction::Up; steps], goal);
    let moves = Direction::ALL.map(|direction| (direction, direction.offsets()));
    let mut latest = [moves[0]; 2];
    for (taken, step) in path.iter_mut().enumerate().rev() {
        // A neighbour is one step nearer the start or one farther, and those two estimates are 2
        // apart. So one bit of the estimate at which it was closed tells which.
        let leads_here = |&(_, [down, right]): &(Direction, [isize; 2])| {
            let [row, column] = [at[0] - down, at[1] - right];
            let estimate = taken + row.abs_diff(goal[0]) + column.abs_diff(goal[1]);
            let tile = ((row >> 3) + 1) * across + (column >> 3);
            closed[tile as usize][estimate / 2 % 2] >> ((row & 7) * 8 + (column & 7)) & 1 == 1
        };
        // On a straight or a staircase, the step before last comes again.
        let last =
            Some(latest[0]).filter(leads_here).or_else(|| moves.into_iter().find(leads_here))?;
        (*step, at, latest) = (last.0, [at[0] - last.1[0], at[1] - last.1[1]], [latest[1], last]);
    }
    Some(path)
}

/// Tells `on_close` a tile, the cells closed in it, and their estimate.
fn search(maze: &Maze, mut on_close: impl FnMut(usize, Cells, usize)) -> Option<usize> {
    let Maze { grid, start, goal } = maze;
    if !maze.has_open_ends() {
        return None;
    }
    let [first, last] = [start, goal].map(|cell| {
        let (tile, cells) = grid.place(*cell);
        let (row, column) = (cell.row as u16 / 8, cell.column as u16 / 8);
        Wave { tile: tile as u32, row, column, cells, doors: !0 }
    });
    let rows = approaches(grid.rows(), goal.row, |row| FIRST_ROW << (8 * row));
    let columns = approaches(grid.columns(), goal.column, |column| FIRST_COLUMN << column);
    let mut field = Field::new(grid, last);
    let mut queue = Queue::new(first, start.manhattan_distance(*goal), grid.tiles.len());
    // Only a way that winds through corridors is this long, and repays a sweep for dead ends.
    let mut winding = 4 * (grid.rows() + grid.columns());
    while let Some(mut wave) = queue.pop() {
        if queue.estimate > winding {
            field.close_dead_ends(grid, first);
            winding = usize::MAX;
        }
        let tile = wave.tile as usize;
        let ([up, down], [left, right]) =
            (rows[usize::from(wave.row)], columns[usize::from(wave.column)]);
        let mut open = field.open[tile];
        let nearer = |cells: Cells| {
            let steps = shifts(cells);
            steps[0] & up | steps[1] & down | steps[2] & left | steps[3] & right
        };
        // Close on pop, never on push: a cell that is waiting may yet be reached sooner.
        wave.cells &= open;
        while wave.cells != 0 {
            // Four steps are taken between tests, since a mispredicted test costs more time than a
            // few steps that change nothing.
            while nearer(wave.cells) & open & !wave.cells != 0 {
                wave.cells = (0..4).fold(wave.cells, |cells, _| cells | nearer(cells) & open);
            }
            open ^= wave.cells;
            field.open[tile] = open;
            on_close(tile, wave.cells, queue.estimate);
            if wave.cells & wave.doors != 0 {
                if wave.tile == last.tile && wave.cells & last.cells != 0 {
                    return Some(queue.estimate);
                }
                // Often the cells behind those doors have been closed by now, which saves the call.
                let exits = field.exits(tile).map(|exits| exits & wave.cells);
                if exits.iter().fold(0, |all, cells| all | cells) != 0 {
                    field.spill(wave, exits, &mut queue);
                }
            }
            wave.cells = neighbours(wave.cells) & open;
            if wave.cells != 0 && !queue.skip_ahead() {
                if !queue.join(wave.tile, wave.cells) {
                    queue.push(wave, false);
                }
                break;
            }
        }
    }
    None
}

/// Along one side of the grid, for each tile: the cells that a step back, and that a step forward,
/// enters on its way towards the `goal`.
fn approaches(side: usize, goal: usize, lane: impl Fn(usize) -> Cells) -> Vec<[Cells; 2]> {
    let below = |limit: usize, first: usize| {
        (0..limit.saturating_sub(first).min(8)).map(&lane).sum::<Cells>()
    };
    (0..side).step_by(8).map(|first| [!below(goal, first), below(goal + 1, first)]).collect()
}

/// The grid, in which closing a cell turns it into a wall.
struct Field {
    open: Vec<Cells>,
    across: usize,
    goal: Wave,
}

impl Field {
    fn new(grid: &Grid, goal: Wave) -> Self {
        let open = grid.tiles.iter().map(|&tile| Cells::from_le_bytes(tile)).collect();
        Self { open, across: grid.across, goal }
    }

    /// Between its ends, a shortest path has no cell with fewer than two open neighbours. One sweep
    /// removes the short dead ends, which are most of them.
    #[cold]
    fn close_dead_ends(&mut self, grid: &Grid, start: Wave) {
        let mut whole = Self::new(grid, self.goal);
        for tile in self.across..self.open.len() - self.across {
            let ends =
                [start, self.goal].map(|end| if end.tile as usize == tile { end.cells } else { 0 });
            let (exits, mut open) = (whole.exits(tile), whole.open[tile]);
            let shortened = |open: Cells| {
                let steps = shifts(open);
                let sides = [0, 1, 2, 3].map(|way| steps[way ^ 1] | exits[way]);
                open & (two_or_more(sides) | ends[0] | ends[1])
            };
            while shortened(open) != open {
                open = (0..6).fold(open, |open, _| shortened(open));
            }
            whole.open[tile] = open;
            self.open[tile] &= open;
        }
    }

    /// The cells of a tile from which a step up, down, left or right enters an open cell of another.
    #[inline(always)]
    fn exits(&self, tile: usize) -> [Cells; 4] {
        let Self { open, across, .. } = self;
        [
            open[tile - across] >> 56,
            open[tile + across] << 56,
            (open[tile - 1] & LAST_COLUMN) >> 7,
            (open[tile + 1] & FIRST_COLUMN) << 7,
        ]
    }

    #[inline(always)]
    fn doors(&self, tile: usize) -> Cells {
        let goal = if tile == self.goal.tile as usize { self.goal.cells } else { 0 };
        self.exits(tile).iter().fold(goal, |all, exits| all | exits)
    }

    /// Queues the cells that `wave` steps into in the four tiles around, from its `exits`.
    // Out of line, it leaves the registers to the loop that calls it.
    #[inline(never)]
    fn spill(&self, wave: Wave, exits: [Cells; 4], queue: &mut Queue) {
        let (Wave { row, column, .. }, tile, goal) = (wave, wave.tile as usize, self.goal);
        let [up, down, left, right] = exits;
        let above = (tile - self.across, row.wrapping_sub(1), column);
        let below = (tile + self.across, row + 1, column);
        // The longer axis is pushed last and so tried first: near the diagonal, a wall in the way
        // can still be passed at no cost.
        let is_steep = row.abs_diff(goal.row) > column.abs_diff(goal.column);
        if !is_steep {
            self.enter(up << 56, above, row > goal.row, queue);
            self.enter(down >> 56, below, row < goal.row, queue);
        }
        self.enter(left << 7, (tile - 1, row, column.wrapping_sub(1)), column > goal.column, queue);
        self.enter(right >> 7, (tile + 1, row, column + 1), column < goal.column, queue);
        if is_steep {
            self.enter(up << 56, above, row > goal.row, queue);
            self.enter(down >> 56, below, row < goal.row, queue);
        }
    }

    /// Queues `cells` of the tile at `place`: its index, its row and its column.
    // Inlined, each side has a branch of its own, which a steady front makes predictable.
    #[inline(always)]
    fn enter(&self, cells: Cells, place: (usize, u16, u16), is_nearer: bool, queue: &mut Queue) {
        let (tile, row, column) = place;
        if cells != 0 && (is_nearer || !queue.join(tile as u32, cells)) {
            let doors = self.doors(tile);
            queue.push(Wave { tile: tile as u32, row, column, cells, doors }, is_nearer);
        }
    }
}
