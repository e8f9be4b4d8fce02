//! What bad input turns into: one line that says where, what was expected and what was found.

use super::system;
use std::fmt;

/// The outcome of reading input.
pub type Result<T> = std::result::Result<T, Error>;

/// Bad input, such as `line 3: expected a heap from 0 to 9, found "4.5"`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Error(String);

impl Error {
    pub(super) fn new(line: u64, expected: &str, found: &str) -> Self {
        Self(phrase("line #: expected ", &[line]) + expected + ", found " + found)
    }

    pub(super) fn report(&self, label: &str) {
        system::complain(&(String::from(label) + &self.0 + "\n"));
    }

    pub(super) fn exit(&self) -> ! {
        self.report("error: ");
        system::exit(1)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

/// Fills each `#` with a number. `format!` would add kilobytes to the programs compiled to C.
pub(super) fn phrase(template: &str, numbers: &[u64]) -> String {
    let mut text = String::new();
    let mut numbers = numbers.iter();
    for byte in template.bytes() {
        match (byte == b'#').then(|| numbers.next()) {
            Some(Some(&number)) => push_number(&mut text, number),
            _ => text.push(char::from(byte)),
        }
    }
    text
}

pub(super) fn push_number(text: &mut String, number: u64) {
    if number >= 10 {
        push_number(text, number / 10);
    }
    text.push(char::from(b'0' + (number % 10) as u8));
}

/// Shows the user's own text: short, and with no control character to upset a terminal.
pub(super) fn quote(token: Option<&str>) -> String {
    let Some(token) = token else {
        return String::from("the end of input");
    };
    let mut text = String::from("\"");
    for (index, character) in token.chars().enumerate() {
        if index == 48 {
            text += "...";
            break;
        }
        text.push(if character.is_control() { char::REPLACEMENT_CHARACTER } else { character });
    }
    text + "\""
}
