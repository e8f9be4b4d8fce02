//! Judges one run of the user's program.

use crate::problems::Input;
use crate::process::{same_answers, Ending, Program, Run};
use anyhow::{Context, Result};
use std::time::Duration;

/// The brute force's steps for one input: a few milliseconds.
const QUICK: u64 = 20_000;
/// Fifty times the longest right output.
const MOST_OUTPUT: u64 = 1 << 20;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    WrongAnswer,
    TimeLimit,
    Crash,
    Flood,
}

pub struct Failure {
    pub verdict: Verdict,
    pub expected: String,
    pub run: Run,
}

pub struct Referee {
    pub attempt: Program,
    pub solution: Program,
    pub time_limit: Duration,
}

impl Referee {
    pub fn failure(&self, input: &dyn Input, text: &str) -> Result<Option<Failure>> {
        let expected = match input.brute_force(QUICK) {
            Some(output) => output,
            None => {
                let run =
                    self.solution.run(text.as_bytes(), Duration::from_secs(60), MOST_OUTPUT)?;
                run.finished().context("our own solution failed")?.output
            }
        };
        let run = self.attempt.run(text.as_bytes(), self.time_limit, MOST_OUTPUT)?;
        let verdict = match run.ending {
            Ending::Finished if same_answers(&expected, &run.output) => return Ok(None),
            Ending::Finished => Verdict::WrongAnswer,
            Ending::Crashed(_) => Verdict::Crash,
            Ending::TimeLimit => Verdict::TimeLimit,
            Ending::Flood => Verdict::Flood,
        };
        Ok(Some(Failure { verdict, expected, run }))
    }

    /// A busy machine can make any program late once, so a time limit has to be missed twice.
    pub fn confirmed_failure(&self, input: &dyn Input) -> Result<Option<Failure>> {
        let text = input.text();
        match self.failure(input, &text)? {
            Some(Failure { verdict: Verdict::TimeLimit, .. }) => self.failure(input, &text),
            other => Ok(other),
        }
    }
}
