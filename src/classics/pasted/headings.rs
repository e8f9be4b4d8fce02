//! The few words by which `run` knows a line that came along from a problem's page.
//! Its input may be any text, so it must not go by a line's form, as the five programs do.

use crate::classics::zuma::Board;

const HEADING_WORDS: [&str; 5] = ["input", "sample", "example", "输入", "样例"];
/// A longer line is no heading.
pub(super) const LONGEST_HEADING: usize = 256;

pub(super) fn starts_case(line: &str) -> bool {
    starts_with(line, &["input", "输入", "board ", "board=", "hand ", "hand="])
}

pub(super) fn starts_answer(line: &str) -> bool {
    starts_with(line, &["output", "输出"])
}

pub(super) fn starts_explanation(line: &str) -> bool {
    starts_with(line, &["explanation", "解释"])
}

fn starts_with(line: &str, words: &[&str]) -> bool {
    let line = line.to_ascii_lowercase();
    words.iter().any(|word| line.starts_with(word))
}

pub(super) fn has_heading_word(line: &str) -> bool {
    let line = line.to_ascii_lowercase();
    HEADING_WORDS.iter().any(|word| line.contains(word))
}

/// `Sample Input 2` is a heading. `Input: 2` and `Sample 4 4 5` hold data, which must not be lost.
pub(super) fn is_heading(line: &str) -> bool {
    let line = &*line.to_ascii_lowercase();
    if line.len() > LONGEST_HEADING || !has_heading_word(line) {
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
