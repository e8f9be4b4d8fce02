//! Judges one run of the user's program.

use crate::problems::Input;
use crate::process::{same_answers, Ending, Program, Run, MOST_OUTPUT};
use anyhow::{Context, Result};
use std::{mem::discriminant, time::Duration};

/// The brute force's steps for one input: a few milliseconds.
const QUICK: u64 = 20_000;

/// A run that went wrong. If it finished, then its answer was wrong.
pub struct Failure {
    pub expected: String,
    pub run: Run,
}

impl Failure {
    /// Two crashes have one verdict, however they came about.
    pub fn has_verdict_of(&self, other: &Self) -> bool {
        discriminant(&self.run.ending) == discriminant(&other.run.ending)
    }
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
        let is_right = run.ending == Ending::Finished && same_answers(&expected, &run.output);
        Ok((!is_right).then_some(Failure { expected, run }))
    }

    /// A busy machine can make any program late once, so a time limit has to be missed twice.
    pub fn confirmed_failure(&self, input: &dyn Input) -> Result<Option<Failure>> {
        let text = input.text();
        match self.failure(input, &text)? {
            Some(failure) if failure.run.ending == Ending::TimeLimit => self.failure(input, &text),
            other => Ok(other),
        }
    }
}
