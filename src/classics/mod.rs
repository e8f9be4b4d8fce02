//! What only the five programs of `src/bin` need. Each has a folder, for its fast method, its
//! format, and its `--help` and `--explain`. Beside those stands what they share: range-checked
//! numbers, grids, flags, and tolerance for pasted text.

pub mod hdu1010;
pub mod hdu5795;
pub mod maze;
pub mod sdnu1253;
pub mod zuma;

#[cfg(feature = "extras")]
mod flags;
mod grid;
mod number;
#[cfg(feature = "extras")]
mod pasted;
mod reader;
#[cfg(test)]
mod tests;

pub use crate::io::{Error, Result, Writer};
#[cfg(feature = "extras")]
pub use flags::{flags, Flags, Usage};
pub use grid::Legend;
pub use number::Number;
pub use reader::Reader;

use crate::io::{reader::in_pieces, reader::Feed, system};

/// Runs a solution on standard input and output.
///
/// On an [`Error`] the earlier answers are printed, one line goes to standard error, and the
/// process exits with status 1. Text left unread is only a warning, because a judge takes any
/// status but 0 for a crash.
///
/// With the feature `extras`, UTF-16 and the characters that blogs and input methods put in are
/// turned into plain text. Headings above the data, which are lines with input, sample, example,
/// 输入 or 样例 in them, are skipped, and named on standard error. [`io::run`](crate::io::run)
/// does none of this.
pub fn run(solve: impl FnOnce(&mut Reader, &mut Writer) -> Result<()>) {
    run_on(false, solve);
}

/// As [`run`], for the five programs. With `extras`, it also takes their data as people paste it:
/// under any title, in Markdown fences, and in brackets or among LeetCode's prose.
pub fn run_pasted(solve: impl FnOnce(&mut Reader, &mut Writer) -> Result<()>) {
    run_on(true, solve);
}

fn run_on(is_pasted: bool, solve: impl FnOnce(&mut Reader, &mut Writer) -> Result<()>) {
    let mut writer = Writer::new();
    let mut reader = Reader::open(Box::new(system::read), Some(writer.share()), is_pasted);
    if let Err(error) = solve(&mut reader, &mut writer) {
        reader.input().fail(&error);
    }
    writer.flush();
    // Someone who types the input should not have to type its end as well.
    if system::is_typed() {
        reader.input().stop_feeding();
    }
    if let Err(error) = reader.finish() {
        error.report("warning: ");
    }
}

impl Reader {
    /// A reader over text in memory, with the rules of [`run`].
    pub fn from_bytes(bytes: impl Into<Vec<u8>>) -> Self {
        Self::open(in_pieces(bytes.into(), usize::MAX), None, false)
    }

    /// A reader over text in memory, with the rules of [`run_pasted`].
    pub fn from_pasted(bytes: impl Into<Vec<u8>>) -> Self {
        Self::open(in_pieces(bytes.into(), usize::MAX), None, true)
    }

    #[cfg(not(feature = "extras"))]
    fn open(feed: Feed, answers: Option<Writer>, _is_pasted: bool) -> Self {
        Self::new(feed, answers)
    }

    #[cfg(feature = "extras")]
    fn open(feed: Feed, answers: Option<Writer>, is_pasted: bool) -> Self {
        let mut reader = Self::new(pasted::tidied(feed), answers);
        let (input, leniency) = reader.with_leniency();
        leniency.begin(input, is_pasted);
        reader
    }
}
