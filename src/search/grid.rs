//! A grid of open cells and walls, at one bit a cell.

/// A place on a grid, counted from 0 at the top left.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Cell {
    /// Rows above this cell.
    pub row: usize,
    /// Columns left of this cell.
    pub column: usize,
}

impl Cell {
    /// The fewest steps to `other` if there were no walls.
    pub fn manhattan_distance(self, other: Self) -> usize {
        self.row.abs_diff(other.row) + self.column.abs_diff(other.column)
    }
}

/// One step on a grid.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    /// To the previous row.
    Up,
    /// To the next row.
    Down,
    /// To the previous column.
    Left,
    /// To the next column.
    Right,
}

impl Direction {
    /// All four, in the order of declaration.
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// `U`, `D`, `L` or `R`.
    pub fn letter(self) -> char {
        ['U', 'D', 'L', 'R'][self as usize]
    }
}

/// Open cells and walls. Everything outside counts as a wall.
///
/// ```
/// use oj_classics::search::{Cell, Direction, Grid};
///
/// let grid = Grid::from_fn(2, 3, |cell| cell.column != 1);
/// let corner = Cell { row: 0, column: 0 };
/// assert_eq!(grid.step(corner, Direction::Down), Some(Cell { row: 1, column: 0 }));
/// assert_eq!(grid.step(corner, Direction::Right), None);
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Grid {
    rows: usize,
    columns: usize,
    /// A row takes `1 << shift` bits: at least one more than its cells, to wall off its ends.
    pub(super) shift: u32,
    /// A set bit is an open cell. A row of walls lies above the first row and below the last.
    pub(super) words: Vec<u64>,
}

/// A grid with a start and a goal.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Maze {
    /// The cells. The searches find no way unless the start and the goal are open.
    pub grid: Grid,
    /// Where a walk begins.
    pub start: Cell,
    /// Where it ends.
    pub goal: Cell,
}

impl Grid {
    /// The most rows or columns. It keeps a cell's index within 28 bits.
    pub const MAX_SIDE: usize = 16_000;

    /// Asks `is_open` about every cell, row by row.
    ///
    /// # Panics
    /// If a side is above [`Self::MAX_SIDE`].
    pub fn from_fn(rows: usize, columns: usize, mut is_open: impl FnMut(Cell) -> bool) -> Self {
        let mut grid = Self::with_columns(columns);
        for row in 0..rows {
            let words = grid.push_row();
            for column in 0..columns {
                words[column / 64] |= u64::from(is_open(Cell { row, column })) << (column % 64);
            }
        }
        grid
    }

    pub(crate) fn with_columns(columns: usize) -> Self {
        assert!(columns <= Self::MAX_SIDE, "too many columns");
        let shift = (columns | 63).ilog2() + 1;
        // Room for a small grid's rows saves growing it once for each.
        let mut words = Vec::with_capacity(16);
        words.resize(2 << (shift - 6), 0);
        Self { rows: 0, columns, shift, words }
    }

    /// Adds a row of walls, for the caller to open cells in.
    pub(crate) fn push_row(&mut self) -> &mut [u64] {
        assert!(self.rows < Self::MAX_SIDE, "too many rows");
        let width = 1 << (self.shift - 6);
        self.rows += 1;
        self.words.resize((self.rows + 2) * width, 0);
        &mut self.words[self.rows * width..][..width]
    }

    /// The height.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The width.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// Whether `cell` is inside the grid and not a wall.
    pub fn is_open(&self, cell: Cell) -> bool {
        cell.row < self.rows && cell.column < self.columns && {
            let index = self.index(cell);
            self.words[index / 64] >> (index % 64) & 1 == 1
        }
    }

    /// The neighbour of `cell` in `direction`, if it is open.
    pub fn step(&self, cell: Cell, direction: Direction) -> Option<Cell> {
        let (down, right) = [(-1, 0), (1, 0), (0, -1), (0, 1)][direction as usize];
        let next = Cell {
            row: cell.row.checked_add_signed(down)?,
            column: cell.column.checked_add_signed(right)?,
        };
        self.is_open(next).then_some(next)
    }

    /// The position of a cell's bit.
    pub(super) fn index(&self, cell: Cell) -> usize {
        (cell.row + 1) << self.shift | cell.column
    }
}

impl Maze {
    /// The cells that `moves` visit, the start first. It stops short at a wall.
    pub fn trail<'a>(&'a self, moves: &'a [Direction]) -> impl Iterator<Item = Cell> + 'a {
        let mut moves = moves.iter();
        std::iter::successors(Some(self.start), move |&cell| self.grid.step(cell, *moves.next()?))
    }

    pub(super) fn has_open_ends(&self) -> bool {
        self.grid.is_open(self.start) && self.grid.is_open(self.goal)
    }
}
