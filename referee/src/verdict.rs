//! The verdict on one run: its limits, then the comparison or the checker.

use crate::checkout::Checkout;
use crate::compare::differences;
use crate::process::{scratch_folder, Ending, Limits, Program, Run};
use crate::{settings::Settings, source};
use anyhow::{bail, Context, Result};
use std::{fmt, fs, time::Duration};

/// What a sample gets when problem.toml sets no limit.
pub const SAMPLE_TIME: Duration = Duration::from_secs(20);

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Verdict {
    Accepted,
    /// With the checker's reason, if a checker decided.
    WrongAnswer(Option<String>),
    /// The run did not finish well, so its output was not looked at.
    Unfinished(Ending),
}

impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Accepted => formatter.pad("Passed"),
            Self::WrongAnswer(_) => formatter.pad("Wrong answer"),
            Self::Unfinished(ending) => formatter.pad(&ending.to_string()),
        }
    }
}

/// A run and the verdict on it.
pub struct Judgement {
    pub verdict: Verdict,
    pub run: Run,
}

impl Judgement {
    pub fn is_accepted(&self) -> bool {
        self.verdict == Verdict::Accepted
    }
}

/// One problem's rules.
pub struct Referee {
    pub limits: Limits,
    pub tolerance: Option<f64>,
    checker: Option<Program>,
}

impl Referee {
    /// Compiles the checker, if there is one. `time` is the limit where the settings have none.
    pub fn new(settings: &Settings, time: Duration, checkout: Option<&Checkout>) -> Result<Self> {
        let checker = settings.checker.as_ref().map(|path| source::compile(path, checkout));
        Ok(Self {
            limits: Limits {
                memory: settings.memory_limit,
                ..Limits::of_time(settings.time_limit.unwrap_or(time))
            },
            tolerance: settings.tolerance,
            checker: checker.transpose().context("the checker cannot be run")?,
        })
    }

    pub fn has_checker(&self) -> bool {
        self.checker.is_some()
    }

    pub fn judge(&self, program: &Program, input: &[u8], expected: &str) -> Result<Judgement> {
        let run = program.run(input, self.limits)?;
        Ok(Judgement { verdict: self.verdict(&run, input, expected)?, run })
    }

    /// An error is the checker's own failure, and says nothing about the run.
    pub fn verdict(&self, run: &Run, input: &[u8], expected: &str) -> Result<Verdict> {
        if run.ending != Ending::Finished {
            return Ok(Verdict::Unfinished(run.ending.clone()));
        }
        if let Some(checker) = &self.checker {
            return check(checker, [input, run.output.as_bytes(), expected.as_bytes()]);
        }
        Ok(match differences(expected, &run.output, self.tolerance).next() {
            None => Verdict::Accepted,
            Some(_) => Verdict::WrongAnswer(None),
        })
    }
}

/// Runs `CHECKER INPUT OUTPUT ANSWER`, as testlib's checkers are run.
fn check(checker: &Program, contents: [&[u8]; 3]) -> Result<Verdict> {
    let folder = scratch_folder()?;
    let paths = ["input", "output", "answer"].map(|name| folder.path().join(name));
    for (path, content) in paths.iter().zip(contents) {
        fs::write(path, content)?;
    }
    let run = checker.with_arguments(paths).run(b"", Limits::of_time(SAMPLE_TIME))?;
    // An uncaught exception ends Python and Java with status 1 too.
    let has_thrown = ["Traceback (most recent call last):", "Exception in thread \"main\""]
        .iter()
        .any(|sign| run.stderr.contains(sign));
    let said = format!("{}\n{}", run.output.trim(), run.stderr.trim()).trim().to_string();
    match run.ending {
        Ending::Finished => Ok(Verdict::Accepted),
        Ending::Crashed(status) if matches!(status.code(), Some(1 | 2)) && !has_thrown => {
            Ok(Verdict::WrongAnswer(Some(said)))
        }
        ending => bail!("the checker itself failed, so there is no verdict: {ending}\n{said}"),
    }
}
