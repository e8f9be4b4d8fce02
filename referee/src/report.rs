//! Shows a run. Control characters are spelled out, or they would steer the terminal.

use crate::compare::{Comparison, Place};
use crate::process::{Ending, Program};
use crate::samples::Test;
use crate::verdict::{Judgement, Referee, Verdict};
use anyhow::{ensure, Result};
use itertools::Itertools;

const LONGEST_LINE: usize = 120;
/// How much of a long line is shown before the place where it differs.
const LEAD_IN: usize = 20;

const DEADLOCK_ADVICE: &str = "Each side waits for the other. Flush the output after each question. \
    With proconio, read with `input_interactive!`: in a release build, `input!` waits for the end of the input.\n";

/// The starts of the expected and the actual lines of a difference, and the end of both.
#[derive(Debug, Clone, Copy)]
pub struct Colours {
    pub expected: &'static str,
    pub actual: &'static str,
    pub reset: &'static str,
}

#[derive(Debug, Clone, Copy)]
pub struct ReportStyle {
    pub colours: Colours,
    /// For each input or output.
    pub most_lines: usize,
    /// Whether all of standard error is shown, however long.
    pub has_whole_stderr: bool,
}

impl ReportStyle {
    pub const PLAIN: Self = Self {
        colours: Colours { expected: "", actual: "", reset: "" },
        most_lines: 24,
        has_whole_stderr: false,
    };
}

/// Judges one run. If it fails, the error is the verdict and its report.
pub fn ensure_no_failure(referee: &Referee, program: &Program, test: &Test) -> Result<Judgement> {
    let judgement = referee.judge(program, test)?;
    ensure!(
        !judgement.verdict.is_failure(),
        "{}\n{}",
        judgement.verdict,
        ReportStyle::PLAIN.failure(referee, &judgement, test).trim_end()
    );
    Ok(judgement)
}

impl ReportStyle {
    /// The input, what is wrong with the output, and what the program wrote to standard error.
    pub fn failure(&self, referee: &Referee, judgement: &Judgement, test: &Test) -> String {
        let Judgement { verdict, run, transcript } = judgement;
        let mut report = self.section("Input", &test.input);
        report += &match (verdict, &test.answer) {
            _ if transcript.is_some() => String::new(),
            (Verdict::WrongAnswer, Some(answer)) => {
                self.difference(&referee.comparison, answer, &run.output)
            }
            (Verdict::Unfinished(_), _) => self.section("Output so far", &run.output),
            _ => self.section("Actual", &run.output),
        };
        report += &self.cause(referee, judgement, test);
        if run.ending == Ending::TimeLimit && *verdict == Verdict::Unfinished(Ending::TimeLimit) {
            let (used, limit) = (run.cpu_time.as_secs_f64(), referee.limits.time.as_secs_f64());
            report += &format!("It used {used:.2} s of CPU time, and the limit is {limit} s.\n");
        }
        report
    }

    /// All that explains a failure, beside the input and the output.
    pub fn cause(&self, referee: &Referee, judgement: &Judgement, test: &Test) -> String {
        let Judgement { verdict, run, transcript } = judgement;
        let mut report = transcript.as_ref().map_or(String::new(), |transcript| {
            Self::PLAIN.section("The end of the dialogue", transcript.as_bytes())
        });
        report += &match (verdict, &test.answer) {
            (Verdict::Refused { by, reason }, _) => {
                self.section(&format!("The {by} says"), reason.as_bytes())
            }
            (Verdict::WrongAnswer, Some(answer)) => referee
                .comparison
                .near_miss(answer, &run.output)
                .map_or(String::new(), |it| it + "\n"),
            (Verdict::Unfinished(Ending::Deadlock), _) => DEADLOCK_ADVICE.into(),
            _ => String::new(),
        };
        report + &self.stderr(&run.stderr)
    }

    /// Nothing, if it is blank. It is cut in the middle, since a panic's message comes last.
    pub fn stderr(&self, stderr: &[u8]) -> String {
        let text = String::from_utf8_lossy(stderr);
        let lines = text.trim_end().lines().collect_vec();
        let longest = if self.has_whole_stderr { usize::MAX } else { 2 * LONGEST_LINE };
        let shown = |lines: &[&str]| {
            lines.iter().map(|line| format!("    {}\n", cut(line, longest))).join("")
        };
        let half = self.most_lines.div_ceil(2);
        match lines.len().saturating_sub(2 * half) {
            _ if lines.is_empty() => String::new(),
            more @ 2.. if !self.has_whole_stderr => format!(
                "Standard error:\n{}    ... {more} more lines\n{}",
                shown(&lines[..half]),
                shown(&lines[half + more..])
            ),
            _ => format!("Standard error:\n{}", shown(&lines)),
        }
    }

    /// The first few lines that differ, each from where it does.
    pub fn difference(&self, comparison: &Comparison, expected: &[u8], actual: &[u8]) -> String {
        let mut all = comparison.differences(expected, actual);
        let mut shown = "Difference (- expected, + actual):\n".to_string();
        let Colours { reset, .. } = self.colours;
        for difference in all.by_ref().take(self.most_lines.div_ceil(3)) {
            let either = difference.clone().reduce(|expected, _| expected);
            let alike = difference.clone().both().map_or(0, |(expected, actual)| {
                let pairs = rest_of(expected).iter().zip(rest_of(actual));
                pairs.take_while(|(a, b)| a == b).count()
            });
            let (expected, actual) = difference.left_and_right();
            for (sign, colour, place) in
                [('-', self.colours.expected, expected), ('+', self.colours.actual, actual)]
            {
                let text =
                    place.map_or("(no line)".into(), |it| around(it.line, it.column + alike));
                let line = place.unwrap_or(either).line_number;
                shown += &format!("    line {line} {colour}{sign} {text}{reset}\n");
            }
        }
        if let more @ 1.. = all.count() {
            shown += &format!("    ... and {more} more lines differ\n");
        }
        shown
    }

    /// A title, and the start of `text` under it.
    pub fn section(&self, title: &str, text: &[u8]) -> String {
        format!("{title}:\n{}", self.excerpt(text))
    }

    fn excerpt(&self, text: &[u8]) -> String {
        if text.is_empty() {
            return "    (nothing)\n".to_string();
        }
        let mut lines = text.split_inclusive(|&byte| byte == b'\n');
        let first = lines.by_ref().take(self.most_lines).map(without_line_end);
        let mut shown = first.map(|line| format!("    {}\n", around(line, 0))).join("");
        if let more @ 1.. = lines.count() {
            shown += &format!("    ... and {more} more lines\n");
        }
        shown
    }
}

/// Indented and cut to size.
pub fn excerpt(text: &[u8]) -> String {
    ReportStyle::PLAIN.excerpt(text)
}

fn rest_of(place: Place<'_>) -> &[u8] {
    &place.line[place.column..]
}

fn without_line_end(line: &[u8]) -> &[u8] {
    let line = line.strip_suffix(b"\n").unwrap_or(line);
    line.strip_suffix(b"\r").unwrap_or(line)
}

/// The part of a line that has `column` in it. Bytes that are no UTF-8 are shown by their values.
fn around(line: &[u8], column: usize) -> String {
    let is_inside_character = |at: &usize| line.get(*at).is_some_and(|byte| byte & 0xc0 == 0x80);
    let start = if column < LONGEST_LINE - LEAD_IN { 0 } else { column - LEAD_IN };
    let start =
        (start..).take(4).find(|at| start == 0 || !is_inside_character(at)).unwrap_or(start);
    // No character takes over four bytes.
    let part = &line[start..line.len().min(start + 4 * (LONGEST_LINE + 2))];
    let chunks =
        part.utf8_chunks().map(|it| format!("{}{}", it.valid(), it.invalid().escape_ascii()));
    String::from(if start > 0 { "... " } else { "" })
        + &cut(&chunks.collect::<String>(), LONGEST_LINE)
}

fn cut(line: &str, longest: usize) -> String {
    let (mut shown, mut characters) = (String::new(), line.chars());
    for character in characters.by_ref().take(longest) {
        match character.is_control() {
            true => shown.extend(character.escape_debug()),
            false => shown.push(character),
        }
    }
    shown + characters.next().map_or("", |_| " ...")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::compare::Layout;

    #[test]
    fn a_difference_far_into_a_line_is_in_view() {
        for (filler, layout) in itertools::iproduct!(["1 ", "é"], [Layout::Lines, Layout::Tokens])
        {
            let [expected, actual] = ["right", "wrong\x1b"].map(|end| filler.repeat(500) + end);
            let comparison = Comparison { layout, ..Comparison::default() };
            let shown =
                ReportStyle::PLAIN.difference(&comparison, expected.as_bytes(), actual.as_bytes());
            assert!(shown.contains("right\n") && shown.contains("wrong\\u{1b}\n"), "{shown}");
            assert!(shown.len() < 200 && !shown.contains("\\x"), "{shown}");
        }
    }

    #[test]
    fn two_words_in_gbk_look_different() {
        let shown = ReportStyle::PLAIN.difference(&Comparison::default(), b"\xca\xc7", b"\xb7\xf1");
        assert!(shown.contains("- \\xca\\xc7") && shown.contains("+ \\xb7\\xf1"), "{shown}");
    }
}
