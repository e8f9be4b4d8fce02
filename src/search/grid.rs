//! A grid of open cells and walls, at one bit a cell.

use super::bitboard::Cells;
use super::cell::{Cell, Direction};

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
    /// The tiles in a row of them: one more than the cells need, to wall off its ends.
    pub(super) across: usize,
    /// The bytes of each tile's open [`Cells`]. Rows of walled tiles lie above and below.
    pub(super) tiles: Vec<[u8; 8]>,
}

/// One row of a grid that is being filled.
pub(crate) struct Row<'a> {
    tiles: &'a mut [[u8; 8]],
    within: usize,
}

impl Row<'_> {
    #[inline]
    pub fn set(&mut self, column: usize, is_open: bool) {
        self.tiles[column / 8][self.within] |= u8::from(is_open) << (column % 8);
    }

    /// Sets eight cells from each byte, from a `column` that is a multiple of 8. Returns the bytes.
    #[inline]
    pub fn fill(&mut self, column: usize, bytes: impl Iterator<Item = u8>) -> usize {
        let (within, tiles) = (self.within % 8, self.tiles[column / 8..].iter_mut());
        bytes.zip(tiles).fold(0, |count, (byte, tile)| {
            tile[within] = byte;
            count + 1
        })
    }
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
    /// The most rows or columns.
    pub const MAX_SIDE: usize = 16_000;

    /// Asks `is_open` about every cell, row by row.
    ///
    /// # Panics
    /// If a side is above [`Self::MAX_SIDE`].
    pub fn from_fn(rows: usize, columns: usize, mut is_open: impl FnMut(Cell) -> bool) -> Self {
        let mut grid = Self::with_columns(columns);
        for row in 0..rows {
            let mut cells = grid.push_row();
            for column in 0..columns {
                cells.set(column, is_open(Cell { row, column }));
            }
        }
        grid
    }

    pub(crate) fn with_columns(columns: usize) -> Self {
        assert!(columns <= Self::MAX_SIDE, "too many columns");
        let across = (columns + 7) / 8 + 1;
        Self { rows: 0, columns, across, tiles: vec![[0; 8]; 3 * across] }
    }

    /// Adds a row of walls, for the caller to open cells in.
    pub(crate) fn push_row(&mut self) -> Row<'_> {
        assert!(self.rows < Self::MAX_SIDE, "too many rows");
        let (first, within) = ((self.rows / 8 + 1) * self.across, self.rows % 8);
        self.rows += 1;
        self.tiles.resize(first + 2 * self.across, [0; 8]);
        Row { tiles: &mut self.tiles[first..], within }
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
            let (tile, bit) = self.place(cell);
            self.tile(tile) & bit != 0
        }
    }

    /// The neighbour of `cell` in `direction`, if it is open.
    pub fn step(&self, cell: Cell, direction: Direction) -> Option<Cell> {
        cell.step(direction).filter(|&next| self.is_open(next))
    }

    /// The index of a cell's tile, and the cell within it.
    #[inline]
    pub(super) fn place(&self, cell: Cell) -> (usize, Cells) {
        (
            (cell.row / 8 + 1) * self.across + cell.column / 8,
            1 << (cell.row % 8 * 8 + cell.column % 8),
        )
    }

    /// The open cells of the tile at the top left.
    pub(crate) fn first_tile(&self) -> Cells {
        self.tile(self.across)
    }

    #[inline]
    fn tile(&self, index: usize) -> Cells {
        Cells::from_le_bytes(self.tiles[index])
    }
}

impl Maze {
    /// The cells that `moves` visit, the start first. It stops short at a wall.
    pub fn trail<'a>(&'a self, moves: &'a [Direction]) -> impl Iterator<Item = Cell> + 'a {
        let mut moves = moves.iter();
        std::iter::successors(Some(self.start), move |&cell| self.grid.step(cell, *moves.next()?))
    }

    pub(crate) fn has_open_ends(&self) -> bool {
        self.grid.is_open(self.start) && self.grid.is_open(self.goal)
    }
}
