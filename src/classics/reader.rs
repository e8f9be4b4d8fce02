//! The five programs' reader: the literal one, with numbers scanned ahead of their turn.

#[cfg(feature = "extras")]
use super::pasted::Leniency;
use crate::io::reader::Feed;
use crate::io::scan::{Aligned, Scanned, BATCH};
use crate::io::{self, Error, Result, Writer};
use proconio::source::Source;
use std::cell::Cell;

const LONGEST_TOKEN: usize = 1 << 24;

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
/// use oj_classics::classics::{Number, Reader};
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
    /// It lags behind while numbers are taken from `batch`, until `catch_up` moves it past them.
    input: io::Reader,
    batch: Box<Aligned<[u64; BATCH]>>,
    scanned: Scanned,
    taken: usize,
    /// How many numbers to scan at least. It doubles while nothing but numbers is read, so a
    /// million cases of three numbers cost what one case of three million does.
    reach: usize,
    #[cfg(feature = "extras")]
    leniency: Leniency,
}

impl Reader {
    pub(super) fn new(feed: Feed, answers: Option<Writer>) -> Self {
        let mut input = io::Reader::new(feed, answers);
        // DOS tools end a file with Ctrl-Z.
        input.separate_at(b"\x1a");
        Self {
            input,
            batch: Box::new(Aligned([0; BATCH])),
            scanned: Scanned::default(),
            taken: 0,
            reach: 0,
            #[cfg(feature = "extras")]
            leniency: Leniency::default(),
        }
    }

    /// From here on, commas and semicolons separate tokens as blanks do.
    pub fn allow_punctuation(&mut self) {
        self.input.separate_at(b",;");
    }

    /// Whether nothing but blanks is left.
    pub fn at_end(&mut self) -> bool {
        self.input();
        #[cfg(feature = "extras")]
        self.leniency.skip_fences(&mut self.input);
        self.input.skip_blanks().is_none()
    }

    /// Checks that [`at_end`](Self::at_end) holds.
    ///
    /// # Errors
    /// If text is left. The error shows how it starts.
    pub fn finish(&mut self) -> Result<()> {
        match self.at_end() {
            true => Ok(()),
            false => Err(self.input.unexpected("the end of input")),
        }
    }

    /// An error at the current line, for a rule that no single field can check.
    pub fn error(&self, expected: &str, found: &str) -> Error {
        Error::new(self.input.line_number() + self.taken_part().line_ends as u64, expected, found)
    }

    /// The input, behind the last number that has been taken.
    #[inline]
    pub(super) fn input(&mut self) -> &mut io::Reader {
        if self.scanned.count > 0 {
            self.catch_up();
        }
        self.reach = 0;
        &mut self.input
    }

    #[cfg(feature = "extras")]
    pub(super) fn with_leniency(&mut self) -> (&mut io::Reader, &mut Leniency) {
        self.input();
        (&mut self.input, &mut self.leniency)
    }

    /// Up to `most` of the plain numbers that come next. None, if the next token is anything else.
    #[inline]
    pub(super) fn upcoming(&mut self, most: u64) -> &[u64] {
        let most = most.min(BATCH as u64) as usize;
        if self.taken == self.scanned.count {
            self.scan(most);
        }
        &self.batch.0[self.taken..self.scanned.count.min(self.taken + most)]
    }

    /// Passes the first `count` of the [`upcoming`](Self::upcoming) numbers.
    #[inline]
    pub(super) fn take(&mut self, count: usize) {
        self.taken += count;
    }

    #[inline(never)]
    fn scan(&mut self, wanted: usize) {
        self.catch_up();
        let count = wanted.max(self.reach);
        self.scanned = self.input.scan::<false>(&mut self.batch.0[..count]);
        self.reach = BATCH.min(2 * count);
    }

    fn catch_up(&mut self) {
        self.input.pass(&self.taken_part());
        (self.scanned, self.taken) = (Scanned::default(), 0);
    }

    fn taken_part(&self) -> Scanned {
        if self.taken == self.scanned.count {
            return self.scanned;
        }
        let (window, mut count, mut length) = (self.input.window(), 0, 0);
        while count < self.taken {
            length += 1;
            count += usize::from(window[length - 1] > b' ' && window[length] <= b' ');
        }
        Scanned { count, length, line_ends: self.input.line_ends(length) }
    }
}

impl Source<std::io::Empty> for Reader {
    #[inline]
    fn next_token(&mut self) -> Option<&str> {
        let input = self.input();
        let length = input.find_token(LONGEST_TOKEN + 1);
        TOKEN_LINE.with(|line| line.set(input.line_number()));
        if length > LONGEST_TOKEN {
            input.fail(&input.error("a token of up to 16 MiB", "a longer one"));
        }
        input.token_of(length)
    }

    fn is_empty(&mut self) -> bool {
        self.at_end()
    }
}
