//! The program that gives the right answers, for as long as it keeps up.

use anyhow::{ensure, Result};
use referee::process::{Ending, Program, Run};
use referee::{samples::Test, verdict::Referee};
use std::time::Duration;

/// How long the reference may take until it has answered once, as its speed is not known yet.
const FIRST_PATIENCE: Duration = Duration::from_secs(10);
/// How long it may take on an input as long as one that it did not finish, as some of those are easier.
const BRIEF_PATIENCE: Duration = Duration::from_millis(200);
/// If it finishes none of so many inputs, it is not waited for again.
const MOST_FIRST_MISSES: u32 = 3;
/// Up to this length, an input's length says little about the time that it takes.
pub const SHORT_INPUT: usize = 1000;

pub const TOO_SLOW: &str =
    "the reference finished no input within its time and memory, so no answer was checked";

pub struct Reference<'a> {
    program: Option<Program>,
    referee: &'a Referee,
    /// The time that it gets for one input, on top of its `quickest` run.
    patience: Duration,
    /// Its shortest run so far, which shows what it spends on any input, however small.
    quickest: Option<Duration>,
    /// The length of the shortest input that was too much for it.
    shortest_timed_out: usize,
    /// The same, for [`answer_briefly`](Self::answer_briefly).
    shortest_briefly_timed_out: usize,
    misses: u32,
}

pub enum Answer {
    Given(Run),
    /// There is no reference, or it did not keep up.
    Unknown,
    Crashed(Run),
}

impl Answer {
    pub fn given(self) -> Option<Vec<u8>> {
        match self {
            Self::Given(run) => Some(run.output),
            _ => None,
        }
    }
}

/// The reference's own failure.
pub struct Crash {
    pub test: Test,
    pub run: Run,
}

impl<'a> Reference<'a> {
    /// One input may take a fifth of the `search_time`.
    pub fn new(program: Option<Program>, referee: &'a Referee, search_time: Duration) -> Self {
        let patience = (search_time / 5).max(Duration::from_secs(1));
        Self {
            program,
            referee,
            patience,
            quickest: None,
            shortest_timed_out: usize::MAX,
            shortest_briefly_timed_out: usize::MAX,
            misses: 0,
        }
    }

    pub fn exists(&self) -> bool {
        self.program.is_some()
    }

    /// Waits less for it on inputs like those that it has failed to finish.
    pub fn answer(&mut self, input: &[u8]) -> Result<Answer> {
        let patience = match (self.quickest, input.len() >= self.shortest_timed_out) {
            (None, _) if self.misses == 0 => FIRST_PATIENCE.max(self.patience),
            (None, _) => self.patience,
            (Some(quickest), false) => self.patience + quickest * 2,
            (Some(quickest), true) => BRIEF_PATIENCE + quickest * 2,
        };
        let answer = self.answer_within(input, patience)?;
        match &answer {
            Answer::Given(run) => {
                self.quickest = Some(self.quickest.unwrap_or(Duration::MAX).min(run.cpu_time))
            }
            Answer::Unknown if self.exists() => {
                // The same size with other values may be half as long.
                self.shortest_timed_out = self.shortest_timed_out.min(input.len() / 2);
                self.misses += 1;
            }
            _ => {}
        }
        ensure!(self.quickest.is_some() || self.misses < MOST_FIRST_MISSES, TOO_SLOW);
        Ok(answer)
    }

    /// For an input that may be far too large for it. It is not waited for long, nor at all if a
    /// shorter one was too large.
    pub fn answer_briefly(&mut self, input: &[u8]) -> Result<Answer> {
        if input.len() >= self.shortest_briefly_timed_out {
            return Ok(Answer::Unknown);
        }
        let answer = self.answer_within(input, self.patience / 4)?;
        if matches!(answer, Answer::Unknown) {
            self.shortest_briefly_timed_out = input.len().max(SHORT_INPUT);
        }
        Ok(answer)
    }

    pub fn answer_within(&self, input: &[u8], time: Duration) -> Result<Answer> {
        let Some(program) = &self.program else { return Ok(Answer::Unknown) };
        let run = self.referee.run_reference(program, input, time)?;
        Ok(match run.ending {
            Ending::Finished => Answer::Given(run),
            Ending::Crashed(_) => Answer::Crashed(run),
            _ => Answer::Unknown,
        })
    }
}
