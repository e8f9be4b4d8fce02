//! Turns an input's text back into the choices that make it.

use super::draft::Draft;
use super::scope::{Bindings, Length, Violation};
use super::{items::Item, Format, MOST_READ};
use anyhow::{anyhow, ensure, Context, Result};
use std::ops::RangeInclusive;

impl Format {
    /// An error names the input's line, and the rule that it breaks.
    pub fn read(&self, input: &[u8]) -> Result<Draft> {
        ensure!(input.len() <= MOST_READ, "it is over {} MB", MOST_READ / 1_000_000);
        let text = str::from_utf8(input).ok().context("it is not text in UTF-8")?;
        let attempt = |by_lines: bool| {
            let scope = Bindings::new(self);
            let mut reading = Reading { scope, text, by_lines, place: Cursor::default(), items: 0 };
            let choices = self
                .root
                .read(&mut reading)
                .map_err(|it| (reading.place.token, self.describe(&it)))?;
            reading.by_lines = false;
            match reading.word() {
                None => Ok(choices),
                Some(more) => Err((
                    reading.place.token,
                    format!(
                        "{}: expected the end of the input, found {:?}",
                        self.file.display(),
                        format!("{more:.30}")
                    ),
                )),
            }
        };
        // The way of reading that came further is more likely the one that was meant.
        let choices = attempt(true).or_else(|by_lines| {
            attempt(false)
                .map_err(|by_tokens| if by_tokens.0 > by_lines.0 { by_tokens } else { by_lines })
        });
        let line_of = |at: usize| text[..at].matches('\n').count() + 1;
        Ok(self
            .draft(choices.map_err(|(at, rule)| {
                anyhow!("line {} of the input breaks {rule}", line_of(at))
            })?))
    }
}

pub struct Reading<'a> {
    pub scope: Bindings<'a>,
    text: &'a str,
    /// Whether lines must end where the format ends them.
    by_lines: bool,
    pub place: Cursor,
    /// An item may take no text at all, so the text does not bound their number.
    items: usize,
}

#[derive(Default, Clone, Copy)]
pub struct Cursor {
    /// What is next to be read.
    next: usize,
    /// The start of what was looked at last.
    pub token: usize,
    pub is_line_open: bool,
}

impl<'a> Reading<'a> {
    pub fn is_by_lines(&self) -> bool {
        self.by_lines
    }

    pub fn word(&mut self) -> Option<&'a str> {
        let is_skipped =
            |sign: char| sign.is_ascii_whitespace() && !(self.by_lines && sign == '\n');
        let rest = self.text[self.place.next..].trim_start_matches(is_skipped);
        let word = rest.split(|sign: char| sign.is_ascii_whitespace()).next().unwrap_or_default();
        let start = self.text.len() - rest.len();
        // The end of the text belongs to its last line.
        let token = if rest.is_empty() { self.text.trim_end().len() } else { start };
        self.place = Cursor { next: start + word.len(), token, is_line_open: true };
        Some(word).filter(|word| !word.is_empty())
    }

    /// Up to `most` characters that `belong` to a string which may have blanks in it.
    pub fn take_letters(&mut self, most: usize, belongs: impl Fn(char) -> bool) -> &'a str {
        let mut rest = &self.text[self.place.next..];
        rest = rest.strip_prefix(' ').filter(|_| self.place.is_line_open).unwrap_or(rest);
        rest = rest.trim_start_matches(|sign| !self.by_lines && "\r\n".contains(sign));
        let length: usize =
            rest.chars().take(most).take_while(|&sign| belongs(sign)).map(char::len_utf8).sum();
        let token = self.text.len() - rest.len();
        self.place = Cursor { next: token + length, token, is_line_open: true };
        &rest[..length]
    }

    /// `line` is the format's.
    pub fn end_line(&mut self, line: usize) -> Result<(), Violation> {
        if self.by_lines && self.place.is_line_open {
            let token = self.place.token;
            if let more @ Some(_) = self.word() {
                return Err(mismatch(line, "the end of the line", more));
            }
            self.place = Cursor {
                next: self.text.len().min(self.place.next + 1),
                token,
                is_line_open: false,
            };
        }
        Ok(())
    }

    /// `what` is such as "a vertex".
    pub fn integer(
        &mut self,
        what: &str,
        range: RangeInclusive<i128>,
        line: usize,
    ) -> Result<i128, Violation> {
        let word = self.word();
        let value = word.and_then(|word| word.parse().ok()).filter(|value| range.contains(value));
        value.ok_or_else(|| {
            mismatch(line, &format!("{what} from {} to {}", range.start(), range.end()), word)
        })
    }

    pub fn length(&mut self, length: &Length) -> Result<usize, Violation> {
        let items = self.scope.length(length)?;
        self.items = self.items.saturating_add(items);
        match self.items <= 2 * MOST_READ {
            true => Ok(items),
            false => Err(self.scope.violation(length.line, &[&length.count], "fewer items".into())),
        }
    }
}

pub fn mismatch(line: usize, expected: &str, found: Option<&str>) -> Violation {
    let found = found.map_or("nothing more".into(), |word| format!("{:?}", format!("{word:.30}")));
    Violation { line, expected: format!("{expected}, found {found}") }
}
