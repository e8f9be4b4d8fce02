//! Range-checked numbers: one at a time for `input!`, or millions in batches.

use super::error::{phrase, quote, Error, Result};
use super::reader::{ends_line, Reader, SHORT_TOKEN, TOKEN_LINE};
use super::scan::{scan, widened};
use proconio::source::{RuntimeReadable, Source};
use std::{cell::Cell, io::BufRead, ops::RangeInclusive};

/// Large enough to repay setting up a scan, and small enough to stay in the first-level cache.
const BATCH: usize = 512;

/// A `with` field for `input!`: a whole number in a range, read as a [`Result`].
/// [`Reader`] has an example.
#[derive(Debug, Clone)]
pub struct Number {
    name: &'static str,
    range: RangeInclusive<u64>,
}

impl Number {
    /// `name` completes the sentence "expected ... from 1 to 8".
    pub const fn new(name: &'static str, range: RangeInclusive<u64>) -> Self {
        Self { name, range }
    }

    fn check(&self, token: Option<&str>) -> Result<u64> {
        token
            .filter(|token| token.len() < SHORT_TOKEN)
            .and_then(|token| token.parse().ok())
            .filter(|value| self.range.contains(value))
            .ok_or_else(|| {
                let limits = phrase(" from # to #", &[*self.range.start(), *self.range.end()]);
                let expected = String::from(self.name) + &limits;
                Error::new(TOKEN_LINE.with(Cell::get), &expected, &quote(token))
            })
    }
}

impl RuntimeReadable for Number {
    type Output = Result<u64>;

    fn read<R: BufRead, S: Source<R>>(self, source: &mut S) -> Result<u64> {
        self.check(source.next_token())
    }
}

impl Reader {
    /// Reads `count` numbers and hands them to `visit` in batches, in order. Nothing is
    /// allocated by `count`, so a false one ends in an error.
    ///
    /// ```
    /// use oj_classics::judge::{Number, Reader};
    ///
    /// let mut all = Vec::new();
    /// let digit = Number::new("a digit", 0..=9);
    /// Reader::from_bytes("3 1\n4 1 5").numbers(4, &digit, |batch| all.extend_from_slice(batch))?;
    /// assert_eq!(all, [3, 1, 4, 1]);
    /// # Ok::<(), oj_classics::judge::Error>(())
    /// ```
    pub fn numbers(
        &mut self,
        mut count: u64,
        field: &Number,
        mut visit: impl FnMut(&[u64]),
    ) -> Result<()> {
        self.batch.resize(BATCH, 0);
        while count > 0 {
            let batch = &mut self.batch[..count.min(BATCH as u64) as usize];
            let scanned = scan(&self.buffer[..self.end], self.at, &field.range, batch);
            if scanned.crossed_lines {
                self.line += count_lines(&self.buffer[self.at - 1..scanned.end]);
            }
            self.at = scanned.end;
            // The scanners stop at anything unusual: the window's end, a sign, a mistake.
            if scanned.count == 0 {
                self.batch[0] = field.check(self.token(SHORT_TOKEN))?;
            }
            let length = scanned.count.max(1);
            widened(|| visit(&self.batch[..length]));
            count -= length as u64;
        }
        Ok(())
    }
}

/// The lines that end in `text[1..]`. Summing in bytes lets the compiler vectorise.
fn count_lines(text: &[u8]) -> u64 {
    let mut lines = 0;
    for (previous, current) in text.chunks(128).zip(text[1..].chunks(128)) {
        let ends = previous.iter().zip(current);
        lines += u64::from(ends.map(|(&a, &b)| u8::from(ends_line(a, b))).sum::<u8>());
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    const HEAP: Number = Number::new("a heap", 0..=u64::MAX);

    fn read(text: &str, piece: usize, count: u64, field: &Number) -> Result<Vec<u64>> {
        let mut all = Vec::new();
        Reader::in_pieces(text.into(), piece)
            .numbers(count, field, |batch| all.extend_from_slice(batch))?;
        Ok(all)
    }

    #[test]
    fn tokens_survive_any_cut_between_reads() {
        for longest in [1, 4, 7, 8, 15, 16, 20] {
            let (text, numbers) = crate::judge::scan::tests::random_text(longest, 40_000);
            for piece in [1, 2, 3, 7, 64, 1000, usize::MAX] {
                assert_eq!(read(&text, piece, 40_000, &HEAP).as_ref(), Ok(&numbers));
            }
        }
    }

    #[test]
    fn errors_name_the_line_whatever_ends_lines() {
        for line_end in ["\n", "\r\n", "\r"] {
            for per_line in [1, 3, 700] {
                let text = ("12 ".repeat(per_line) + line_end).repeat(300) + "7 100 7";
                for piece in [1, 5, usize::MAX] {
                    let field = Number::new("a heap", 1..=99);
                    let error = read(&(text.clone() + &" 7".repeat(99)), piece, 1 << 40, &field);
                    let expected = r#"line 301: expected a heap from 1 to 99, found "100""#;
                    assert_eq!(error.unwrap_err().to_string(), expected);
                }
            }
        }
    }

    #[test]
    fn unusual_spellings_are_read_or_refused_whole() {
        let text = "+5 0000000000000000000000007 18446744073709551615";
        assert_eq!(read(text, 9, 3, &HEAP), Ok(vec![5, 7, u64::MAX]));
        for bad in ["18446744073709551616", "1e9", "-0", &"0".repeat(70)] {
            assert!(read(&format!("1 {bad} 1 1"), 99, 3, &HEAP).is_err(), "{bad}");
        }
    }
}
