//! Reads a grid with one start and one goal, for HDU 1010 and the maze.

use super::Reader;
use crate::io;
use crate::io::error::{phrase, Error, Result};
use crate::search::{Cell, Grid, Maze, Row};
use std::{num::NonZeroU32, ops::Range};

/// The symbols that a problem draws its grid with. Letters match in either case.
#[derive(Debug, Clone, Copy)]
pub struct Legend {
    /// Open, wall, start and goal.
    pub(super) symbols: [u8; 4],
    pub(super) goal_name: &'static str,
    pub(super) shortcut: Option<Shortcut>,
}

/// Reads what it easily can of some columns of a row, and returns the column where it stopped.
#[derive(Debug, Clone, Copy)]
pub(super) struct Shortcut(pub fn(&mut io::Reader, &mut Row, Range<usize>) -> usize);

impl Legend {
    /// `.` open, `X` wall, `S` start, `D` door.
    pub const LETTERS: Self = Self::new(*b".XSD", "door");

    /// Takes the ASCII symbols for open, wall, start and goal, and what errors call the goal.
    pub const fn new(symbols: [u8; 4], goal_name: &'static str) -> Self {
        Self { symbols, goal_name, shortcut: None }
    }

    /// Which of the symbols `byte` is.
    #[inline]
    fn find(&self, byte: u8) -> Option<usize> {
        // Walls come at random, so a search that stopped early would often be mispredicted.
        let is_match = self.symbols.map(|symbol| u8::from(symbol.eq_ignore_ascii_case(&byte)));
        NonZeroU32::new(u32::from_le_bytes(is_match)).map(|bits| bits.trailing_zeros() as usize / 8)
    }
}

const WALL: usize = 1;
const START: usize = 2;

impl Reader {
    /// Reads `rows` by `columns` cells, given one row a line or all on one line, with or without
    /// blanks between them. Memory grows with the cells that arrive, at one bit each.
    ///
    /// ```
    /// use oj_classics::classics::{Legend, Reader};
    /// use oj_classics::search::Cell;
    ///
    /// let maze = Reader::from_bytes("S.X\n..D").maze(2, 3, &Legend::LETTERS)?;
    /// assert_eq!(maze.goal, Cell { row: 1, column: 2 });
    /// # Ok::<(), oj_classics::classics::Error>(())
    /// ```
    ///
    /// # Panics
    /// If a side is above [`Grid::MAX_SIDE`]: check the sides with a [`Number`](super::Number).
    pub fn maze(&mut self, rows: usize, columns: usize, legend: &Legend) -> Result<Maze> {
        Cells { input: self.input(), legend, brackets: None }.read(rows, columns)
    }
}

/// The cells of one grid, as they come.
pub(super) struct Cells<'a> {
    pub input: &'a mut io::Reader,
    pub legend: &'a Legend,
    /// How many brackets are open, where the cells may stand in brackets.
    pub brackets: Option<usize>,
}

impl Cells<'_> {
    pub fn read(&mut self, rows: usize, columns: usize) -> Result<Maze> {
        let mut grid = Grid::with_columns(columns);
        let (names, mut ends) = (["start", self.legend.goal_name], [None; 2]);
        let mut one_line = false;
        for row in 0..rows {
            let mut cells = grid.push_row();
            if !one_line {
                self.skip_to_row();
            }
            let mut column = 0;
            while column < columns {
                if let (Some(Shortcut(shortcut)), 0) = (self.legend.shortcut, column % 8) {
                    column = shortcut(self.input, &mut cells, column..columns);
                }
                column = self.plain_cells(&mut cells, column..columns - 1);
                let Some(byte) = self.next_in_row() else {
                    let cells = column + if one_line { row * columns } else { 0 };
                    return Err(self.wrong_length(rows, columns, row == 0 || one_line, cells));
                };
                let Some(kind) = self.legend.find(byte) else {
                    let mut expected = String::from("a cell, one of ");
                    expected.extend(self.legend.symbols.map(char::from));
                    return Err(self.input.unexpected(&expected));
                };
                if kind >= START && ends[kind - START].replace(Cell { row, column }).is_some() {
                    let expected = ["one ", names[kind - START]].concat();
                    return Err(self.input.error(&expected, "a second"));
                }
                cells.set(column, kind != WALL);
                self.input.advance(1);
                column += 1;
            }
            // The first line decides the layout. Mixing the two would hide a row of wrong length.
            if !one_line && self.is_at_cell() {
                if row > 0 || rows == 1 {
                    let cells = columns + self.skip_cells();
                    return Err(self.wrong_length(rows, columns, row == 0, cells));
                }
                one_line = true;
            }
        }
        while self.brackets > Some(0) && self.input.skip_blanks().is_some() && self.pass_bracket() {
        }
        let missing =
            |end: usize| self.input.error(&["a ", names[end]].concat(), "none in the grid");
        let [start, goal] = [0, 1].map(|end| ends[end].ok_or_else(|| missing(end)));
        Ok(Maze { grid, start: start?, goal: goal? })
    }

    /// Reads open cells and walls that stand side by side, and returns the column where it stopped.
    #[inline]
    fn plain_cells(&mut self, row: &mut Row, columns: Range<usize>) -> usize {
        let [open, wall, ..] = self.legend.symbols;
        // A legend's own shortcut takes over at the next multiple of 8.
        let most = columns.len().min(7 - columns.start % 8);
        let bytes = self.input.window().iter().take(most);
        let is_plain =
            |&&byte: &&u8| ((byte == open) | (byte == wall)) && !self.input.separates(byte);
        let mut count = 0;
        for &byte in bytes.take_while(is_plain) {
            row.set(columns.start + count, byte == open);
            count += 1;
        }
        self.input.advance(count);
        columns.start + count
    }

    fn skip_to_row(&mut self) {
        while self.input.skip_blanks().is_some() && self.pass_bracket() {}
    }

    fn pass_bracket(&mut self) -> bool {
        #[cfg(feature = "extras")]
        if let Some(depth) = &mut self.brackets {
            match self.input.peek(0) {
                Some(b'[' | b'{' | b'(') => *depth += 1,
                Some(b']' | b'}' | b')') if *depth > 0 => *depth -= 1,
                _ => return false,
            }
            self.input.advance(1);
            return true;
        }
        false
    }

    /// A row ends with its line or its closing bracket; in a nested list, only with the bracket.
    #[inline]
    fn next_in_row(&mut self) -> Option<u8> {
        let byte = match self.brackets {
            #[cfg(feature = "extras")]
            Some(2..) => self.input.skip_blanks(),
            _ => self.input.skip_blanks_in_line(),
        };
        byte.filter(|byte| self.brackets <= Some(0) || !b"]})".contains(byte))
    }

    fn is_at_cell(&mut self) -> bool {
        self.next_in_row().and_then(|byte| self.legend.find(byte)).is_some()
    }

    /// Counts the cells left in the row, up to the longest that a grid can have.
    fn skip_cells(&mut self) -> usize {
        let mut cells = 0;
        while cells < Grid::MAX_SIDE && self.is_at_cell() {
            self.input.advance(1);
            cells += 1;
        }
        cells
    }

    fn wrong_length(&mut self, rows: usize, columns: usize, first: bool, cells: usize) -> Error {
        let sizes = [rows as u64, columns as u64];
        let found = if cells == 0 {
            String::from("the end of input")
        } else if first && cells == rows {
            phrase("a line of # cells: are rows and columns swapped?", &sizes)
        } else if self.input.peek(0).is_none() {
            phrase("a line of # and the end of input", &[cells as u64])
        } else {
            phrase("a line of #", &[cells as u64])
        };
        self.input.error(&phrase("# rows of # columns", &sizes), &found)
    }
}
