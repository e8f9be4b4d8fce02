//! Shows a failed run. Control characters are spelled out, or they would steer the terminal.

use crate::compare::{differences, Difference};
use crate::process::{Ending, Program};
use crate::verdict::{Judgement, Referee, Verdict};
use anyhow::{ensure, Result};
use itertools::Itertools;

const MOST_LINES: usize = 24;
const MOST_DIFFERENCES: usize = 8;
const LONGEST_LINE: usize = 120;

/// The starts of the expected and the actual lines of a difference, and the end of both.
#[derive(Debug, Clone, Copy, Default)]
pub struct Colours {
    pub expected: &'static str,
    pub actual: &'static str,
    pub reset: &'static str,
}

/// Judges one run. Unless it is accepted, the error is the verdict and its [`failure`] report.
pub fn ensure_accepted(
    referee: &Referee,
    program: &Program,
    input: &[u8],
    expected: &str,
) -> Result<()> {
    let judgement = referee.judge(program, input, expected)?;
    ensure!(
        judgement.is_accepted(),
        "{}\n{}",
        judgement.verdict,
        failure(referee, &judgement, (input, expected), Colours::default()).trim_end()
    );
    Ok(())
}

/// The input, what is wrong with the output, and what the program wrote to standard error.
pub fn failure(
    referee: &Referee,
    Judgement { verdict, run }: &Judgement,
    (input, expected): (&[u8], &str),
    colours: Colours,
) -> String {
    let mut report = section("Input", &String::from_utf8_lossy(input));
    report += &match verdict {
        Verdict::WrongAnswer(None) => {
            difference(differences(expected, &run.output, referee.tolerance), colours)
        }
        Verdict::WrongAnswer(Some(reason)) => {
            section("Actual", &run.output) + &section("The checker says", reason)
        }
        _ => section("Output so far", &run.output),
    };
    if !run.stderr.trim().is_empty() {
        report += &section("Standard error", &run.stderr);
    }
    if run.ending == Ending::TimeLimit {
        let (used, limit) = (run.cpu_time.as_secs_f64(), referee.limits.time.as_secs_f64());
        report += &format!("It used {used:.2} s of CPU time, and the limit is {limit} s.\n");
    }
    report
}

/// The first few lines that differ, each from where it does.
pub fn difference<'a>(mut all: impl Iterator<Item = Difference<'a>>, colours: Colours) -> String {
    let mut shown = "Difference (- expected, + actual):\n".to_string();
    for Difference { line, expected, actual } in all.by_ref().take(MOST_DIFFERENCES) {
        // In long lines, the part that is shown must be the part that differs.
        let pairs = expected.unwrap_or_default().chars().zip(actual.unwrap_or_default().chars());
        let alike = pairs.take_while(|(a, b)| a == b).count();
        let skipped = if alike < LONGEST_LINE - 20 { 0 } else { alike - 20 };
        for (sign, colour, text) in
            [('-', colours.expected, expected), ('+', colours.actual, actual)]
        {
            let text = text.map_or("(no line)".to_string(), |text| cut(text, skipped));
            shown += &format!("    line {line} {colour}{sign} {text}{}\n", colours.reset);
        }
    }
    if let more @ 1.. = all.count() {
        shown += &format!("    ... and {more} more lines differ\n");
    }
    shown
}

/// A title, and `text` under it as an [`excerpt`].
pub fn section(title: &str, text: &str) -> String {
    format!("{title}:\n{}", excerpt(text))
}

/// Indented and cut to size.
pub fn excerpt(text: &str) -> String {
    if text.is_empty() {
        return "    (nothing)\n".to_string();
    }
    let lines = text.lines().take(MOST_LINES);
    let mut shown = lines.map(|line| format!("    {}\n", cut(line, 0))).join("");
    if let more @ 1.. = text.lines().skip(MOST_LINES).count() {
        shown += &format!("    ... and {more} more lines\n");
    }
    shown
}

fn cut(line: &str, skipped: usize) -> String {
    let mut shown = String::from(if skipped > 0 { "... " } else { "" });
    let mut characters = line.chars().skip(skipped);
    for character in characters.by_ref().take(LONGEST_LINE) {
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

    #[test]
    fn a_difference_far_into_a_line_is_in_view() {
        let [expected, actual] = ["right", "wrong\x1b"].map(|end| "1 ".repeat(500) + end);
        let shown = difference(differences(&expected, &actual, None), Colours::default());
        assert!(shown.contains("1 right\n") && shown.contains("1 wrong\\u{1b}\n"), "{shown}");
    }
}
