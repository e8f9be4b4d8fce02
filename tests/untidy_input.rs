//! However a sample is pasted or saved, every binary gives the clean file's answer.

mod common;

use common::{run, sample, Outcome, PROBLEMS};
use itertools::Itertools;

fn assert_answers(problem: &str, input: impl AsRef<[u8]>, expected: &str) {
    let clean = Outcome { status: Some(0), output: expected.into(), complaints: String::new() };
    assert_eq!(run(problem, &input), clean, "{problem} on {}", input.as_ref().escape_ascii());
}

fn assert_harmless(change: impl Fn(&str) -> Vec<u8>) {
    for problem in PROBLEMS {
        assert_answers(problem, change(&sample(problem, "in")), &sample(problem, "out"));
    }
}

#[test]
fn any_ascii_blanks_line_ends_and_letter_case() {
    for (old, new) in
        [("\n", "\r\n"), ("\n", "\r"), ("\n", " \t\n\n  "), ("\n", " "), (" ", "\t"), (" ", "   ")]
    {
        assert_harmless(|text| text.replace(old, new).into());
    }
    assert_harmless(|text| text.trim_end().into());
    assert_harmless(|text| format!("\n\n{text}\x1a").into());
    assert_harmless(|text| text.to_lowercase().into());
}

#[test]
fn grids_in_any_layout() {
    for cells in ["S D\n. .", "SD..", "S D . ."] {
        assert_answers("hdu1010", format!("2 2 3\n{cells}"), "YES\n");
    }
    for separator in ["", " ", ",", ";", ", "] {
        for line_end in ["\n", separator] {
            let rows = ["213", "000"].map(|row| row.chars().join(separator));
            assert_answers("maze", format!("3 2\n{}", rows.join(line_end)), "4\n");
        }
    }
}

#[test]
fn no_input_is_no_cases_where_there_is_no_count() {
    for problem in ["hdu1010", "zuma"] {
        assert_answers(problem, "", "");
        assert_answers(problem, " \r\n", "");
    }
}

#[cfg(feature = "extras")]
mod pasted {
    use super::*;

    #[test]
    fn byte_order_marks_and_utf16() {
        assert_harmless(|text| format!("\u{feff}{text}").into());
        for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
            assert_harmless(|text| {
                let text = format!("\u{feff}{}", text.replace('\n', "\r\n"));
                text.encode_utf16().flat_map(bytes).collect()
            });
        }
    }

    #[test]
    fn unicode_spaces_and_ellipses() {
        for space in ["\u{a0}", "\u{3000}", " \u{200b}"] {
            assert_harmless(|text| text.replace(' ', space).into());
        }
        assert_harmless(|text| text.replace("...", "…").into());
    }

    #[test]
    fn a_heading_above_the_data() {
        for heading in ["Sample Input", "INPUT:", "Example 1:", "输入", "样例输入 1"] {
            assert_harmless(|text| format!("{heading}\n{text}").into());
        }
    }

    #[test]
    fn zuma_as_leetcode_and_blogs_spell_it() {
        for input in [
            "\"WWRRBBWW\"\n\"WRBRW\"\n",
            "Input: board = \"WWRRBBWW\", hand = \"WRBRW\"\nOutput: 2\n",
            "Input: “WWRRBBWW”, “WRBRW”\nOutput: 2\nExplanation: WWRRBBWW -> WWRR[R]BBWW\n",
        ] {
            assert_answers("zuma", input, "2\n");
        }
    }
}
