//! The streaming source under `input!`: a window on the input, and the number of the line.

use super::error::{quote, Error};
use std::cell::Cell;

/// Fills the front of a buffer and returns the length filled: 0 at the end of input.
pub(super) type Feed = Box<dyn FnMut(&mut [u8]) -> usize>;

/// How many bytes already read stay in front of the window, for code that looks back.
pub(super) const MARGIN: usize = 16;
const CAPACITY: usize = MARGIN + (1 << 16);
/// Longer than any number, and than the part of a token that an error shows.
pub(super) const SHORT_TOKEN: usize = 64;

thread_local! {
    /// The line of the latest token. proconio shows a `with` field the token and nothing else.
    pub(super) static TOKEN_LINE: Cell<u64> = const { Cell::new(1) };
}

/// A judge's input, streamed in constant memory.
///
/// Counts and limits go through proconio's `input!` with [`Number`](super::Number) fields;
/// bulk data has faster methods of its own. proconio's plain types work too, but panic on bad
/// input. A token longer than 16 MiB ends the process as bad input.
///
/// ```
/// use oj_classics::judge::{Number, Reader};
///
/// let mut reader = Reader::from_bytes("7\n4.5\n");
/// proconio::input! {
///     from &mut reader,
///     rows: with Number::new("the rows", 1..=8),
///     columns: with Number::new("the columns", 1..=8),
/// }
/// assert_eq!(rows, Ok(7));
/// assert_eq!(
///     columns.unwrap_err().to_string(),
///     r#"line 2: expected the columns from 1 to 8, found "4.5""#
/// );
/// ```
pub struct Reader {
    feed: Option<Feed>,
    /// `buffer[at..end]` is the unread window.
    pub(super) buffer: Vec<u8>,
    pub(super) at: usize,
    pub(super) end: usize,
    pub(super) line: u64,
    pub(super) batch: Vec<u64>,
    punctuation: bool,
    pub(super) token: String,
}

/// ASCII whitespace, and the Ctrl-Z that DOS tools put at the end of a file.
pub(super) fn is_blank(byte: u8) -> bool {
    byte == b' ' || byte < b' ' && matches!(byte, b'\t'..=b'\r' | 0x1a)
}

/// LF, CR and CRLF each end one line.
pub(super) fn ends_line(previous: u8, byte: u8) -> bool {
    (byte == b'\r') | (byte == b'\n') & (previous != b'\r')
}

/// The first eight bytes of `text`, the first of them lowest.
#[inline]
pub(super) fn word_at(text: &[u8]) -> u64 {
    let mut bytes = [0; 8];
    bytes.copy_from_slice(&text[..8]);
    u64::from_le_bytes(bytes)
}

impl Reader {
    pub(super) fn from_feed(feed: Feed) -> Self {
        #[cfg(feature = "extras")]
        let feed = super::tidy::tidied(feed);
        let reader = Self {
            feed: Some(feed),
            buffer: vec![b' '; CAPACITY],
            at: MARGIN,
            end: MARGIN,
            line: 1,
            batch: Vec::new(),
            punctuation: false,
            token: String::new(),
        };
        #[cfg(feature = "extras")]
        let reader = reader.past_headings();
        reader
    }

    /// A reader over text in memory, with the same rules as for standard input.
    pub fn from_bytes(bytes: impl Into<Vec<u8>>) -> Self {
        Self::in_pieces(bytes.into(), usize::MAX)
    }

    /// Like a pipe that delivers `piece` bytes at a time.
    pub(super) fn in_pieces(bytes: Vec<u8>, piece: usize) -> Self {
        let mut given = 0;
        Self::from_feed(Box::new(move |buffer| {
            let length = piece.min(buffer.len()).min(bytes.len() - given);
            buffer[..length].copy_from_slice(&bytes[given..][..length]);
            given += length;
            length
        }))
    }

    /// From here on, commas and semicolons separate tokens as blanks do.
    pub fn allow_punctuation(&mut self) {
        self.punctuation = true;
    }

    /// Whether nothing but blanks is left.
    pub fn at_end(&mut self) -> bool {
        self.skip_blanks().is_none()
    }

    /// An error at the current line, for a rule that no single field can check.
    pub fn error(&self, expected: &str, found: &str) -> Error {
        Error::new(self.line, expected, found)
    }

    /// An error that shows the next token.
    pub(super) fn unexpected(&mut self, expected: &str) -> Error {
        let found = quote(self.token(SHORT_TOKEN));
        self.error(expected, &found)
    }

    pub(super) fn stop_feeding(&mut self) {
        self.feed = None;
    }

    /// Reads on behind the unread bytes, which must leave room. False at the end of input.
    #[cold]
    pub(super) fn refill(&mut self) -> bool {
        let Some(feed) = &mut self.feed else {
            return false;
        };
        self.buffer.copy_within(self.at - MARGIN..self.end, 0);
        self.end -= self.at - MARGIN;
        self.at = MARGIN;
        let length = feed(&mut self.buffer[self.end..]);
        self.end += length;
        if length == 0 {
            self.stop_feeding();
        }
        length > 0
    }

    pub(super) fn peek(&mut self) -> Option<u8> {
        (self.at < self.end || self.refill()).then(|| self.buffer[self.at])
    }

    pub(super) fn separates(&self, byte: u8) -> bool {
        is_blank(byte) || self.punctuation && matches!(byte, b',' | b';')
    }

    /// Moves to the next byte of text on this line, if there is one.
    #[inline]
    pub(super) fn skip_blanks_in_line(&mut self) -> Option<u8> {
        loop {
            match self.peek()? {
                b'\r' | b'\n' => return None,
                byte if self.separates(byte) => self.at += 1,
                byte => return Some(byte),
            }
        }
    }

    /// Moves to the next byte of text. If there is none, `line` stays at the last line of text.
    pub(super) fn skip_blanks(&mut self) -> Option<u8> {
        let mut line = self.line;
        loop {
            if let Some(byte) = self.skip_blanks_in_line() {
                self.line = line;
                return Some(byte);
            }
            let byte = self.peek()?;
            line += u64::from(ends_line(self.buffer[self.at - 1], byte));
            self.at += 1;
        }
    }

    /// The next token, cut off after `longest` bytes.
    pub(super) fn token(&mut self, longest: usize) -> Option<&str> {
        self.skip_blanks();
        TOKEN_LINE.with(|line| line.set(self.line));
        let mut bytes = std::mem::take(&mut self.token).into_bytes();
        bytes.clear();
        while let Some(byte) = self.peek() {
            if self.separates(byte) || bytes.len() == longest {
                break;
            }
            bytes.push(byte);
            self.at += 1;
        }
        // Bytes that are not UTF-8 are taken as Latin-1, so that an error can still show them.
        self.token = String::from_utf8(bytes)
            .unwrap_or_else(|error| error.as_bytes().iter().map(|&b| char::from(b)).collect());
        (!self.token.is_empty()).then_some(&self.token)
    }
}
