//! The verdict on one run: its limits, then the comparison, the checker or the interactor.

use crate::activity::Activity;
use crate::checker::{check, decision};
use crate::compare::{Comparison, LetterCase};
use crate::problem::Problem;
use crate::process::{Dialogue, Ending, Limits, Program, Run};
use crate::samples::{Audience, Sample, Test};
use anyhow::{Context, Result};
use std::path::PathBuf;
use std::{fmt, sync::Mutex, time::Duration};

/// What a sample gets when problem.toml sets no limit.
pub const SAMPLE_TIME: Duration = Duration::from_secs(20);

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Verdict {
    Accepted,
    /// It finished, and nothing could tell whether its output is right.
    Unchecked,
    /// The output does not match the answer.
    WrongAnswer,
    /// A wrong answer, by the word of the "checker" or the "interactor".
    Refused {
        by: &'static str,
        reason: String,
    },
    /// The run did not finish well, so its output was not looked at.
    Unfinished(Ending),
}

impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Accepted => formatter.pad("Passed"),
            Self::Unchecked => formatter.pad("Unchecked"),
            Self::WrongAnswer | Self::Refused { .. } => formatter.pad("Wrong answer"),
            Self::Unfinished(ending) => formatter.pad(&ending.to_string()),
        }
    }
}

impl Verdict {
    pub fn is_failure(&self) -> bool {
        !matches!(self, Self::Accepted | Self::Unchecked)
    }
}

/// A run and the verdict on it.
pub struct Judgement {
    pub verdict: Verdict,
    pub run: Run,
    /// The last lines that it exchanged with an interactor.
    pub transcript: Option<String>,
}

/// One problem's rules.
pub struct Referee {
    pub limits: Limits,
    pub comparison: Comparison,
    checker: Option<Program>,
    interactor: Option<Program>,
    /// Their right outputs show whether the checker can do without an answer.
    samples: Vec<Sample>,
    learnt: Mutex<Learnt>,
}

/// What has come out in the runs so far.
#[derive(Default)]
struct Learnt {
    checker_needs_answer: Option<bool>,
    has_ignored_case: bool,
}

impl Referee {
    /// Compiles the checker and the interactor. `time` is the limit where the settings have none.
    pub fn new(problem: &Problem, time: Duration) -> Result<Self> {
        let settings = &problem.settings;
        let compile = |path: &Option<PathBuf>, role: &str| {
            let program = path.as_ref().map(|path| problem.helper_compiler().compile_file(path));
            program.transpose().with_context(|| format!("the {role} cannot be run"))
        };
        Ok(Self {
            limits: Limits {
                memory: settings.memory_limit,
                ..Limits::of_time(settings.time_limit.unwrap_or(time))
            },
            comparison: settings.comparison(),
            checker: compile(&settings.checker, "checker")?,
            interactor: compile(&settings.interactor, "interactor")?,
            samples: problem.samples(Audience::Attempt)?,
            learnt: Mutex::default(),
        })
    }

    /// Whether a test needs an answer to get a verdict, as far as is known by now.
    pub fn needs_answer(&self) -> bool {
        match self.checker {
            Some(_) => self.learnt(|learnt| learnt.checker_needs_answer == Some(true)),
            None => self.interactor.is_none(),
        }
    }

    /// Whether a verdict could make any use of an answer.
    pub fn can_use_answer(&self) -> bool {
        self.interactor.is_none() || self.checker.is_some()
    }

    pub fn is_interactive(&self) -> bool {
        self.interactor.is_some()
    }

    /// What the user should know of the verdicts so far.
    pub fn notes(&self) -> impl Iterator<Item = &'static str> {
        let case =
            "note: a pass needed yes or no in another letter case. Codeforces mostly allows \
                    that, but some old problems do not.";
        let answer = "note: the checker needs an answer, so inputs that have none were only \
                      watched for crashes and limits.";
        let notes = self.learnt(|learnt| {
            [(learnt.has_ignored_case, case), (learnt.checker_needs_answer == Some(true), answer)]
        });
        notes.into_iter().filter_map(|(holds, note)| holds.then_some(note))
    }

    fn learnt<T>(&self, access: impl FnOnce(&mut Learnt) -> T) -> T {
        access(&mut self.learnt.lock().unwrap_or_else(std::sync::PoisonError::into_inner))
    }

    /// Runs a program that is trusted. If it finishes, its output is an answer to `input`.
    pub fn run_reference(&self, reference: &Program, input: &[u8], time: Duration) -> Result<Run> {
        let limits = Limits::of_time(time);
        match &self.interactor {
            Some(interactor) => Ok(Dialogue::hold(reference, interactor, input, limits)?.program),
            None => reference.run(input, limits),
        }
    }

    /// Reads a sample. If it has no answer, it gets the reference's, if that finishes.
    pub fn load(&self, sample: &Sample, reference: Option<&Program>) -> Result<Test> {
        let mut test = sample.load()?;
        if let Some(reference) =
            reference.filter(|_| test.answer.is_none() && self.can_use_answer())
        {
            let _activity = Activity::start(format!("Running the reference on {}", test.origin));
            let run = self.run_reference(reference, &test.input, SAMPLE_TIME)?;
            test.answer = (run.ending == Ending::Finished).then_some(run.output);
        }
        Ok(test)
    }

    /// An error is a checker's or an interactor's own failure, and says nothing about the program.
    pub fn judge(&self, program: &Program, test: &Test) -> Result<Judgement> {
        self.judge_within(program, test, self.limits.time)
    }

    pub fn judge_within(
        &self,
        program: &Program,
        test: &Test,
        time: Duration,
    ) -> Result<Judgement> {
        let limits = Limits { time, ..self.limits };
        let Some(interactor) = &self.interactor else {
            // With a checker, the answer says nothing about the length of a right output.
            let answer = test.answer.as_ref().filter(|_| self.checker.is_none());
            let run = program.run(&test.input, answer.map_or(limits, |it| limits.expecting(it)))?;
            return Ok(Judgement { verdict: self.verdict(&run, test)?, run, transcript: None });
        };
        let Dialogue { program: run, interactor, interactor_ended_it, transcript } =
            Dialogue::hold(program, interactor, &test.input, limits)?;
        let verdict = if run.ending != Ending::Finished && !interactor_ended_it {
            Verdict::Unfinished(run.ending.clone())
        } else {
            match decision(&interactor, "interactor")? {
                Verdict::Accepted if self.checker.is_some() => self.verdict(&run, test)?,
                verdict => verdict,
            }
        };
        Ok(Judgement { verdict, run, transcript: Some(transcript) })
    }

    pub fn verdict(&self, run: &Run, test: &Test) -> Result<Verdict> {
        if run.ending != Ending::Finished {
            return Ok(Verdict::Unfinished(run.ending.clone()));
        }
        match (&self.checker, &test.answer) {
            (Some(checker), Some(answer)) => check(checker, [&test.input, &run.output, answer])?,
            (Some(checker), None) => self.check_unanswered(checker, &test.input, &run.output),
            (None, Some(answer)) => Ok(self.compare(answer, &run.output)),
            (None, None) => Ok(Verdict::Unchecked),
        }
    }

    fn compare(&self, answer: &[u8], output: &[u8]) -> Verdict {
        if !self.comparison.matches(answer, output) {
            return Verdict::WrongAnswer;
        }
        let exact = Comparison { case: LetterCase::Exact, ..self.comparison };
        if self.comparison.case == LetterCase::AnyForYesAndNo && !exact.matches(answer, output) {
            self.learnt(|learnt| learnt.has_ignored_case = true);
        }
        Verdict::Accepted
    }

    /// Gives the checker an empty answer, for as long as nothing shows that it needs a real one.
    fn check_unanswered(&self, checker: &Program, input: &[u8], output: &[u8]) -> Result<Verdict> {
        let accepts =
            |contents| anyhow::Ok(matches!(check(checker, contents)?, Ok(Verdict::Accepted)));
        let mut needs_answer = self.learnt(|learnt| learnt.checker_needs_answer);
        for sample in self.samples.iter().filter(|_| needs_answer.is_none()).collect::<Vec<_>>() {
            let Test { input, answer: Some(right), .. } = sample.load()? else { continue };
            if !matches!(check(checker, [&input, &right, b""])?, Ok(Verdict::Accepted)) {
                needs_answer = Some(true);
                break;
            }
        }
        let verdict = match needs_answer {
            Some(true) => None,
            _ => match check(checker, [input, output, b""])?.ok() {
                // If it takes the output once that is the answer too, it missed only the answer.
                Some(Verdict::Refused { .. }) if accepts([input, output, output])? => None,
                verdict => verdict,
            },
        };
        self.learnt(|learnt| learnt.checker_needs_answer = Some(verdict.is_none()));
        Ok(verdict.unwrap_or(Verdict::Unchecked))
    }
}
