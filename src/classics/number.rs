//! Range-checked numbers: one at a time for `input!`, or millions in batches.

use super::reader::{Reader, TOKEN_LINE};
use crate::io::error::{phrase, quote, Error, Result};
use crate::io::reader::SHORT_TOKEN;
use crate::io::scan::{with_simd, LARGEST};
use proconio::source::{RuntimeReadable, Source};
use std::{cell::Cell, io::BufRead, ops::RangeInclusive};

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

    fn parse(&self, token: &str) -> Option<u64> {
        token.parse().ok().filter(|value| token.len() < SHORT_TOKEN && self.range.contains(value))
    }

    /// Whether every one of some scanned numbers is in range.
    #[inline]
    fn admits(&self, numbers: &[u64]) -> bool {
        let admits_any = self.range.contains(&0) && self.range.contains(&LARGEST);
        admits_any || numbers.iter().all(|number| self.range.contains(number))
    }

    fn expected(&self) -> String {
        String::from(self.name) + &phrase(" from # to #", &[*self.range.start(), *self.range.end()])
    }
}

impl RuntimeReadable for Number {
    type Output = Result<u64>;

    fn read<R: BufRead, S: Source<R>>(self, source: &mut S) -> Result<u64> {
        let token = source.next_token().unwrap_or_default();
        self.parse(token).ok_or_else(|| {
            Error::new(TOKEN_LINE.with(Cell::get), &self.expected(), &quote(token.as_bytes()))
        })
    }
}

impl Reader {
    /// Reads one number. Among other numbers it is several times as fast as `input!`.
    ///
    /// ```
    /// use oj_classics::classics::{Number, Reader};
    ///
    /// assert_eq!(Reader::from_bytes("3 1").number(&Number::new("a digit", 0..=9)), Ok(3));
    /// ```
    ///
    /// # Errors
    /// If the next token is missing, or is no number in the field's range.
    // Inlined, the field's range is a constant.
    #[inline(always)]
    pub fn number(&mut self, field: &Number) -> Result<u64> {
        match *self.upcoming(1) {
            [number] if field.admits(&[number]) => {
                self.take(1);
                Ok(number)
            }
            _ => self.unusual_number(field),
        }
    }

    /// Reads `count` numbers and hands them to `visit` in batches, in order. Nothing is
    /// allocated by `count`, so a false one ends in an error.
    ///
    /// ```
    /// use oj_classics::classics::{Number, Reader};
    ///
    /// let mut all = Vec::new();
    /// let digit = Number::new("a digit", 0..=9);
    /// Reader::from_bytes("3 1\n4 1 5").numbers(4, &digit, |batch| all.extend_from_slice(batch))?;
    /// assert_eq!(all, [3, 1, 4, 1]);
    /// # Ok::<(), oj_classics::classics::Error>(())
    /// ```
    #[inline]
    pub fn numbers(
        &mut self,
        mut count: u64,
        field: &Number,
        mut visit: impl FnMut(&[u64]),
    ) -> Result<()> {
        while count > 0 {
            let (mut batch, unusual) = (self.upcoming(count), &mut [0]);
            let mut scanned = batch.len();
            if scanned == 0 || !field.admits(batch) {
                unusual[0] = self.unusual_number(field)?;
                (batch, scanned) = (unusual, 0);
            }
            count -= batch.len() as u64;
            // Only code that is inlined here gets the vector instructions.
            with_simd(
                #[inline(always)]
                || visit(batch),
            );
            self.take(scanned);
        }
        Ok(())
    }

    /// The scanners stop at anything unusual: the window's end, a sign, a mistake.
    #[cold]
    #[inline(never)]
    pub(super) fn unusual_number(&mut self, field: &Number) -> Result<u64> {
        let input = self.input();
        input.parsed(|token| field.parse(token)).ok_or_else(|| input.unexpected(&field.expected()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::io::{reader::in_pieces, scan::tests::random_text};

    const HEAP: Number = Number::new("a heap", 0..=u64::MAX);

    fn read(text: &str, piece: usize, count: u64, field: &Number) -> Result<Vec<u64>> {
        let mut all = Vec::new();
        Reader::new(in_pieces(text.into(), piece), None)
            .numbers(count, field, |batch| all.extend_from_slice(batch))?;
        Ok(all)
    }

    #[test]
    fn tokens_survive_any_cut_between_reads() {
        for longest in [1, 4, 7, 8, 15, 16, 20] {
            let (text, numbers) = random_text(longest, 40_000, false);
            let numbers: Vec<u64> = numbers.into_iter().map(|number| number as u64).collect();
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
