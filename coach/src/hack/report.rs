//! Shows a failure.

use super::shrink::Shrunk;
use crate::process::Ending;
use std::time::Duration;

const MOST_LINES: usize = 24;
const LONGEST_LINE: usize = 120;

pub fn describe(shrunk: &Shrunk, origin: &str, seed: u64, time_limit: Duration) -> String {
    let Shrunk { input, failure, is_minimal } = shrunk;
    let verdict = match &failure.run.ending {
        Ending::Finished => "Wrong answer".to_string(),
        Ending::TimeLimit => format!("Time limit ({} s) exceeded", time_limit.as_secs_f64()),
        Ending::Crashed(how) => format!("Crash ({how})"),
        Ending::Flood => "Output flood".to_string(),
    };
    let text = input.text();
    let mut report = format!("{verdict} on this input ({} bytes):\n{}", text.len(), excerpt(&text));
    report += &format!("Expected:\n{}", excerpt(&failure.expected));
    report += &format!("Actual:\n{}", excerpt(&failure.run.output));
    if !failure.run.complaints.trim().is_empty() {
        report += &format!("Standard error:\n{}", excerpt(&failure.run.complaints));
    }
    report += &format!("Found with seed {seed}, from {origin}.\n");
    if !is_minimal {
        report += "Shrinking ran out of time; --shrink-seconds allows more.\n";
    }
    if failure.run.ending == Ending::Finished && failure.run.output.is_empty() {
        report += "If the program uses files, name them with --input-file and --output-file.\n";
    }
    report
}

/// Indented and cut to size. Control characters are spelled out, or they would steer the terminal.
fn excerpt(text: &str) -> String {
    if text.is_empty() {
        return "    (nothing)\n".to_string();
    }
    let mut shown = String::new();
    for line in text.lines().take(MOST_LINES) {
        shown += "    ";
        for character in line.chars().take(LONGEST_LINE) {
            match character.is_control() {
                true => shown.extend(character.escape_debug()),
                false => shown.push(character),
            }
        }
        shown += if line.chars().nth(LONGEST_LINE).is_some() { " ...\n" } else { "\n" };
    }
    if let more @ 1.. = text.lines().skip(MOST_LINES).count() {
        shown += &format!("    ... and {more} more lines\n");
    }
    shown
}
