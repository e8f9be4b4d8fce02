//! Reads a grid with one start and one goal.

use super::error::{phrase, Error, Result};
use super::{digit_cells::digit_cells, Reader};
use crate::search::{Cell, Grid, Maze};
use std::ops::Range;

/// The symbols that a problem draws its grid with. Letters match in either case.
#[derive(Debug, Clone, Copy)]
pub struct Legend {
    /// Open, wall, start and goal.
    symbols: [u8; 4],
    goal_name: &'static str,
    shortcut: Option<Shortcut>,
}

/// Reads what it easily can of some columns of a row, and returns the column where it stopped.
#[derive(Debug, Clone, Copy)]
struct Shortcut(fn(&mut Reader, &mut [u64], Range<usize>) -> usize);

impl Legend {
    /// `.` open, `X` wall, `S` start, `D` door.
    pub const LETTERS: Self = Self::new(*b".XSD", "door");
    /// `0` open, `1` wall, `2` start, `3` goal. Long rows of these are read the fastest.
    pub const DIGITS: Self =
        Self { shortcut: Some(Shortcut(digit_cells)), ..Self::new(*b"0123", "goal") };

    /// Takes the ASCII symbols for open, wall, start and goal, and what errors call the goal.
    pub const fn new(symbols: [u8; 4], goal_name: &'static str) -> Self {
        Self { symbols, goal_name, shortcut: None }
    }

    /// Which of the symbols `byte` is.
    fn find(&self, byte: u8) -> Option<usize> {
        self.symbols.iter().position(|symbol| symbol.eq_ignore_ascii_case(&byte))
    }
}

const WALL: usize = 1;
const START: usize = 2;

impl Reader {
    /// Reads `rows` by `columns` cells, given one row a line or all on one line, with or without
    /// blanks between them. Memory grows with the cells that arrive, at one bit each.
    ///
    /// ```
    /// use oj_classics::judge::{Legend, Reader};
    /// use oj_classics::search::Cell;
    ///
    /// let maze = Reader::from_bytes("S.X\n..D").maze(2, 3, &Legend::LETTERS)?;
    /// assert_eq!(maze.goal, Cell { row: 1, column: 2 });
    /// # Ok::<(), oj_classics::judge::Error>(())
    /// ```
    ///
    /// # Panics
    /// If a side is above [`Grid::MAX_SIDE`]: check the sides with a [`Number`](super::Number).
    pub fn maze(&mut self, rows: usize, columns: usize, legend: &Legend) -> Result<Maze> {
        let mut grid = Grid::with_columns(columns);
        let (names, mut ends) = (["start", legend.goal_name], [None; 2]);
        let mut one_line = false;
        for row in 0..rows {
            let words = grid.push_row();
            if !one_line {
                self.skip_blanks();
            }
            let mut column = 0;
            while column < columns {
                if let (Some(Shortcut(shortcut)), 0) = (legend.shortcut, column % 16) {
                    column = shortcut(self, words, column..columns);
                }
                let Some(byte) = self.skip_blanks_in_line() else {
                    let cells = column + if one_line { row * columns } else { 0 };
                    return Err(self.wrong_length(rows, columns, row == 0 || one_line, cells));
                };
                let Some(kind) = legend.find(byte) else {
                    let mut expected = String::from("a cell, one of ");
                    expected.extend(legend.symbols.map(char::from));
                    return Err(self.unexpected(&expected));
                };
                if kind >= START && ends[kind - START].replace(Cell { row, column }).is_some() {
                    return Err(self.error(&["one ", names[kind - START]].concat(), "a second"));
                }
                words[column / 64] |= u64::from(kind != WALL) << (column % 64);
                self.at += 1;
                column += 1;
            }
            // The first line decides the layout. Mixing the two would hide a row of wrong length.
            if !one_line && self.is_at_cell(legend) {
                if row > 0 || rows == 1 {
                    let cells = columns + self.skip_cells(legend);
                    return Err(self.wrong_length(rows, columns, row == 0, cells));
                }
                one_line = true;
            }
        }
        let missing = |end: usize| self.error(&["a ", names[end]].concat(), "none in the grid");
        let [start, goal] = [0, 1].map(|end| ends[end].ok_or_else(|| missing(end)));
        Ok(Maze { grid, start: start?, goal: goal? })
    }

    fn is_at_cell(&mut self, legend: &Legend) -> bool {
        self.skip_blanks_in_line().and_then(|byte| legend.find(byte)).is_some()
    }

    /// Counts the cells left on the line, up to the longest row that a grid can have.
    fn skip_cells(&mut self, legend: &Legend) -> usize {
        let mut cells = 0;
        while cells < Grid::MAX_SIDE && self.is_at_cell(legend) {
            self.at += 1;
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
        } else if self.peek().is_none() {
            phrase("a line of # and the end of input", &[cells as u64])
        } else {
            phrase("a line of #", &[cells as u64])
        };
        self.error(&phrase("# rows of # columns", &sizes), &found)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bulk_path_reads_what_single_bytes_give() {
        let (rows, columns) = (9, 150);
        let is_wall = |index: usize| index * index % 7 < 2;
        let symbol = |index| match index {
            333 => "2",
            1000 => "3",
            _ => ["0", "1"][usize::from(is_wall(index))],
        };
        let expected =
            Grid::from_fn(rows, columns, |cell| symbol(cell.row * columns + cell.column) != "1");
        for separator in ["", " ", ",", "\t", ", "] {
            for line_end in ["\n", "\r\n", separator] {
                let row = |row| (0..columns).map(move |column| symbol(row * columns + column));
                let lines = (0..rows).map(|index| row(index).collect::<Vec<_>>().join(separator));
                let text = lines.collect::<Vec<_>>().join(line_end);
                for piece in [1, 45, usize::MAX] {
                    let mut reader = Reader::in_pieces(text.clone().into(), piece);
                    reader.allow_punctuation();
                    let maze = reader.maze(rows, columns, &Legend::DIGITS).unwrap();
                    assert_eq!(maze.grid, expected);
                    assert_eq!((maze.start.row, maze.goal.column), (2, 100));
                }
            }
        }
    }
}
