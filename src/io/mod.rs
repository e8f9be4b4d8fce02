//! Fast, literal streams: a [`Reader`], a buffered [`Writer`], and [`run`] to join them.
//!
//! ```no_run
//! use oj_classics::io::{self, Reader, Writer};
//! use proconio::input;
//!
//! fn main() {
//!     io::run(solve);
//! }
//!
//! fn solve(reader: &mut Reader, writer: &mut Writer) -> io::Result<()> {
//!     input! { from &mut *reader, count: usize }
//!     let terms: Vec<i64> = reader.integers(count)?;
//!     writer.integer(terms.iter().sum::<i64>()).line("");
//!     Ok(())
//! }
//! ```

pub(crate) mod error;
mod integers;
pub(crate) mod reader;
pub(crate) mod scan;
pub(crate) mod system;
#[cfg(test)]
pub(crate) mod tests;
mod text;
mod writer;

pub use error::{Error, Result};
pub use reader::Reader;
pub use writer::Writer;

/// Runs a solution on standard input and output.
///
/// Nothing is read before `solve` asks for it, and what has been written is sent before any wait
/// for input, so an interactive program needs no flush. On an [`Error`] the earlier answers are
/// printed, one line goes to standard error, and the process exits with status 1.
pub fn run(solve: impl FnOnce(&mut Reader, &mut Writer) -> Result<()>) {
    let mut writer = Writer::new();
    let mut reader = Reader::new(Box::new(system::read), Some(writer.share()));
    if let Err(error) = solve(&mut reader, &mut writer) {
        reader.fail(&error);
    }
}
