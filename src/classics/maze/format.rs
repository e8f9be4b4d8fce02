//! Reads `COLUMNS ROWS` and the cells.

use super::digit_cells::digit_cells;
use crate::classics::grid::{Cells, Shortcut};
use crate::classics::{Legend, Number, Reader};
use crate::io::{self, Result};
use crate::search::Maze;

const NO_HEADER: &str = "Is the header missing? ";
const FORM: &str =
    "A maze is `COLUMNS ROWS`, then cells in the symbols 0 (open), 1 (wall), 2 (start) and 3 (goal).";

impl Legend {
    /// `0` open, `1` wall, `2` start, `3` goal. Long rows of these are read the fastest.
    pub const DIGITS: Self =
        Self { shortcut: Some(Shortcut(digit_cells)), ..Self::new(*b"0123", "goal") };
}

impl Reader {
    /// Reads the `maze` program's whole format: `COLUMNS ROWS`, each up to 10,000, and then cells
    /// in [`Legend::DIGITS`].
    ///
    /// ```
    /// let maze = oj_classics::classics::Reader::from_bytes("3 1\n2,0,3").headed_maze()?;
    /// assert_eq!((maze.grid.columns(), maze.grid.rows()), (3, 1));
    /// # Ok::<(), oj_classics::classics::Error>(())
    /// ```
    ///
    /// # Errors
    /// For any other input. The error shows the form that is expected.
    pub fn headed_maze(&mut self) -> Result<Maze> {
        self.allow_punctuation();
        let hint = if could_be_cells(self.input()) { NO_HEADER } else { "" };
        let mut read = || {
            // Two numbers are not worth the scanners, which would take a third of a bundle.
            let columns = self.unusual_number(&Number::new("the number of columns", 1..=10_000))?;
            let rows = self.unusual_number(&Number::new("the number of rows", 1..=10_000))?;
            #[cfg(feature = "extras")]
            let brackets = self.with_leniency().1.is_pasted().then_some(0);
            #[cfg(not(feature = "extras"))]
            let brackets = None;
            let mut cells = Cells { input: self.input(), legend: &Legend::DIGITS, brackets };
            cells.read(rows as usize, columns as usize)
        };
        read().map_err(|error| error.with_hint(&[hint, FORM].concat()))
    }
}

/// Whether the first line looks less like a header than like a row, in whatever symbols.
fn could_be_cells(input: &mut io::Reader) -> bool {
    input.skip_blanks();
    let length = input.span(0, 64, |_, byte| byte != b'\n' && byte != b'\r');
    let line = &input.window()[..length];
    let words = line.split(|&byte| input.separates(byte)).filter(|word| !word.is_empty());
    words.count() != 2 && !line.iter().any(|byte| (b'4'..=b'9').contains(byte))
}
