//! Reads a grid with one start and one goal.

use super::error::{phrase, Error, Result};
use super::reader::{word_at, Reader};
use crate::search::{Cell, Grid, Maze};
use std::ops::Range;

/// The symbols that a problem draws its grid with. Letters match in either case.
#[derive(Debug, Clone, Copy)]
pub struct Legend {
    open: u8,
    wall: u8,
    start: u8,
    goal: u8,
    goal_name: &'static str,
}

impl Legend {
    /// `.` open, `X` wall, `S` start, `D` door.
    pub const LETTERS: Self = Self::new(*b".XSD", "door");
    /// `0` open, `1` wall, `2` start, `3` goal.
    pub const DIGITS: Self = Self::new(*b"0123", "goal");

    /// Takes the ASCII symbols for open, wall, start and goal, and what errors call the goal.
    pub const fn new([open, wall, start, goal]: [u8; 4], goal_name: &'static str) -> Self {
        Self {
            open: open.to_ascii_uppercase(),
            wall: wall.to_ascii_uppercase(),
            start: start.to_ascii_uppercase(),
            goal: goal.to_ascii_uppercase(),
            goal_name,
        }
    }

    fn symbols(&self) -> [u8; 4] {
        [self.open, self.wall, self.start, self.goal]
    }

    fn has(&self, byte: u8) -> bool {
        self.symbols().iter().any(|s| s.eq_ignore_ascii_case(&byte))
    }
}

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
        let mut marks = [(legend.start, "start", None), (legend.goal, legend.goal_name, None)];
        let mut one_line = false;
        for row in 0..rows {
            let words = grid.push_row();
            if !one_line {
                self.skip_blanks();
            }
            let mut column = 0;
            while column < columns {
                if column % 16 == 0 && column + 16 < columns {
                    column = self.plain_cells(legend, words, column..columns);
                }
                let Some(byte) = self.skip_blanks_in_line() else {
                    let cells = column + if one_line { row * columns } else { 0 };
                    return Err(self.wrong_length(rows, columns, row == 0 || one_line, cells));
                };
                let symbol = byte.to_ascii_uppercase();
                if symbol != legend.open && symbol != legend.wall {
                    let Some((_, name, place)) = marks.iter_mut().find(|mark| mark.0 == symbol)
                    else {
                        let mut expected = String::from("a cell, one of ");
                        expected.extend(legend.symbols().map(char::from));
                        return Err(self.unexpected(&expected));
                    };
                    if place.replace(Cell { row, column }).is_some() {
                        return Err(self.error(&(String::from("one ") + name), "a second"));
                    }
                }
                words[column / 64] |= u64::from(symbol != legend.wall) << (column % 64);
                self.at += 1;
                column += 1;
            }
            // The first line decides the layout. Mixing the two would hide a row of wrong length.
            if !one_line && self.skip_blanks_in_line().is_some_and(|byte| legend.has(byte)) {
                if row > 0 || rows == 1 {
                    let cells = columns + self.skip_cells(legend);
                    return Err(self.wrong_length(rows, columns, row == 0, cells));
                }
                one_line = true;
            }
        }
        let [start, goal] = marks.map(|(_, name, place)| {
            place.ok_or_else(|| self.error(&(String::from("a ") + name), "none in the grid"))
        });
        Ok(Maze { grid, start: start?, goal: goal? })
    }

    /// Takes 16 cells at a time while all are open or wall and evenly spaced, short of the last
    /// of `columns`. Returns the column where it stopped.
    fn plain_cells(&mut self, legend: &Legend, row: &mut [u64], columns: Range<usize>) -> usize {
        self.skip_blanks_in_line();
        let (text, mut column) = (&self.buffer[self.at..self.end], columns.start);
        // As with `0` and `1`, the lowest bit alone must tell a wall from an open cell.
        let (&[_, second, ..], 1) = (text, legend.open ^ legend.wall) else {
            return column;
        };
        let is_spaced = self.separates(second) && !matches!(second, b'\r' | b'\n');
        let (length, cells, filler) = match is_spaced {
            true => (32, 0x0001_0001_0001_0001, u64::from(second) << 8),
            false => (16, 0x0101_0101_0101_0101, 0),
        };
        let all_walls = cells * (u64::from(legend.wall) | filler);
        for chunk in text.chunks_exact(length).take((columns.len() - 1) / 16) {
            let word = |index: usize| word_at(&chunk[8 * index..]) ^ all_walls;
            // A multiplication gathers those bits at the top of a word, in order, with no carry.
            let (differences, open) = if is_spaced {
                let (a, b, c, d) = (word(0), word(1), word(2), word(3));
                let mixed = a | b << 4 | c << 8 | d << 12;
                (a | b | c | d, mixed.wrapping_mul(0x0001_0002_0004_0008) >> 48)
            } else {
                let gather = |word: u64| word.wrapping_mul(0x0102_0408_1020_4080) >> 56;
                (word(0) | word(1), gather(word(0)) | gather(word(1)) << 8)
            };
            if differences & !cells != 0 {
                break;
            }
            row[column / 64] |= open << (column % 64);
            column += 16;
        }
        self.at += (column - columns.start) / 16 * length;
        column
    }

    /// Counts the cells left on the line, up to the longest row that a grid can have.
    fn skip_cells(&mut self, legend: &Legend) -> usize {
        let mut cells = 0;
        while cells < Grid::MAX_SIDE && self.skip_blanks_in_line().is_some_and(|b| legend.has(b)) {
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
