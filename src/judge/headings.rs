//! Skips the words that come along when data is copied from a problem's page.

use super::Reader;
use crate::zuma::Board;

const HEADING_WORDS: [&str; 5] = ["input", "sample", "example", "输入", "样例"];
/// How much of a line is looked at. A longer one is no heading.
const LONGEST_HEADING: usize = 256;

impl Reader {
    pub(super) fn past_headings(mut self) -> Self {
        while is_heading(&self.look_ahead()) {
            self.skip_line();
        }
        self
    }

    /// Passes LeetCode's labels and its lines of prose. True if a label promised a board.
    pub(super) fn skip_to_board(&mut self) -> bool {
        let mut in_explanation = false;
        // Every word below starts with a letter that is no ball's, except `board`.
        while !matches!(self.skip_blanks(), None | Some(b'R' | b'Y' | b'G' | b'W' | b'"')) {
            let line = self.look_ahead();
            let starts = |words: [&str; 2]| words.iter().any(|word| line.starts_with(word));
            let first_word = line.split([' ', '\t', ',']).next().unwrap_or_default();
            in_explanation |= starts(["explanation", "解释"]);
            if is_heading(&line) || starts(["output", "输出"]) {
                self.skip_line();
            } else if starts(["input", "输入"]) || starts(["board ", "board="]) {
                let input = self.skip_label("input", ':') || self.skip_label("输入", ':');
                return self.skip_label("board", '=') || input;
            } else if in_explanation && Board::parse(first_word).is_none() {
                self.skip_line();
            } else {
                break;
            }
        }
        false
    }

    /// Passes `word` and `sign` if they come next.
    pub(super) fn skip_label(&mut self, word: &str, sign: char) -> bool {
        if self.skip_blanks().map(|byte| byte.to_ascii_lowercase()) != word.bytes().next() {
            return false;
        }
        let line = self.look_ahead();
        let Some(blanks) = line.strip_prefix(word).and_then(|rest| rest.split_once(sign)) else {
            return false;
        };
        let found = blanks.0.trim_start_matches([' ', '\t']).is_empty();
        if found {
            self.at += word.len() + blanks.0.len() + 1;
        }
        found
    }

    /// The next line of text in lower case, left unread.
    fn look_ahead(&mut self) -> String {
        self.skip_blanks();
        let mut length = 0;
        while length <= LONGEST_HEADING
            && (self.at + length < self.end || self.refill())
            && !matches!(self.buffer[self.at + length], b'\r' | b'\n')
        {
            length += 1;
        }
        String::from_utf8_lossy(&self.buffer[self.at..][..length]).to_ascii_lowercase()
    }

    fn skip_line(&mut self) {
        while self.skip_blanks_in_line().is_some() {
            self.at += 1;
        }
    }
}

/// `Sample Input 2` is a heading. `Input: 2` and `Sample 4 4 5` hold data, which must not be lost.
fn is_heading(line: &str) -> bool {
    if line.len() > LONGEST_HEADING || !HEADING_WORDS.iter().any(|word| line.contains(word)) {
        return false;
    }
    let is_number = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
    let is_balls = |word: &str| Board::parse(word).is_some();
    let words = |text| str::split(text, [' ', '\t', ',']).filter(|word| !word.is_empty());
    let has_two_data = (words(line).zip(words(line).skip(1)))
        .any(|(a, b)| is_number(a) && is_number(b) || is_balls(a) && is_balls(b));
    let after_colon = line.split_once(':').and_then(|(_, rest)| words(rest).next());
    let labels_data = after_colon
        .is_some_and(|word| is_number(word) || is_balls(word) || word.starts_with(['"', '\'']));
    let names_board = line.contains("board") && line.contains('=');
    !(has_two_data || labels_data || names_board)
}

#[cfg(test)]
mod tests {
    use super::is_heading;

    #[test]
    fn headings_are_told_from_lines_with_data() {
        for line in ["sample input", "hdu 1010 sample input 1", "example 2:", "输入样例 #1"] {
            assert!(is_heading(line), "{line}");
        }
        for line in ["input: 2", "sample 4 4 5", "input: wrrbbw rb", "input rr r", "notes"] {
            assert!(!is_heading(line), "{line}");
        }
    }
}
