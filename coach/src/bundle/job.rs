//! What every form of bundle is made from, and the checks that each must pass.

use super::{crates::Crate, Options};
use crate::console::{counted, warn};
use crate::{attempts, problems};
use anyhow::{anyhow, ensure, Context, Result};
use referee::activity::Activity;
use referee::cargo::Profile;
use referee::judges::{self, Form, Judge};
use referee::problem::Problem;
use referee::process::{scratch_folder, Ending, Program};
use referee::report::{ensure_no_failure, ReportStyle};
use referee::samples::{Audience, Sample, Test};
use referee::verdict::{Referee, Verdict, SAMPLE_TIME};
use std::time::{Duration, Instant};
use std::{fmt, path::Path};
use tempfile::TempDir;

/// After this long, a Rust file is given no further generated input.
const COMPARISON_TIME: Duration = Duration::from_secs(5);

pub struct Job<'a> {
    pub problem: &'a Problem<'a>,
    pub binary: Crate<'a>,
    pub judge: Judge,
    /// The compiler that the user has named, if any.
    pub chosen_rustc: Option<&'a Path>,
    pub scratch: TempDir,
    runs: Runs,
}

enum Runs {
    Made {
        referee: Box<Referee>,
        tests: Vec<Test>,
    },
    /// So many samples are not run, for this reason.
    Skipped(usize, &'static str),
}

/// The context of an error: the bundle does otherwise than its source on the input from here.
#[derive(Debug)]
pub struct DiffersFromNative(String);

impl fmt::Display for DiffersFromNative {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "the bundle differs from the Rust binary on {}", self.0)
    }
}

impl<'a> Job<'a> {
    pub fn new(problem: &'a Problem<'a>, binary: Crate<'a>, options: &Options<'a>) -> Result<Self> {
        let samples = problem.samples(problem.audience(Audience::Bundle))?;
        let runs = if options.skip_samples {
            Runs::Skipped(samples.len(), "as --skip-samples asks")
        } else if problem.settings.lacks_interactor() {
            Runs::Skipped(Sample::all(&problem.folder)?.len(), "as the problem is interactive")
        } else {
            let referee = Box::new(Referee::new(problem, SAMPLE_TIME)?);
            let reference = attempts::reference_for(problem, &samples)?;
            let tests = samples.iter().map(|sample| referee.load(sample, reference.as_ref()));
            Runs::Made { tests: tests.collect::<Result<_>>()?, referee }
        };
        let (judge, chosen_rustc) = (problem.settings.judge, options.rustc);
        Ok(Self { problem, binary, judge, chosen_rustc, scratch: scratch_folder()?, runs })
    }

    pub fn rustc(&self) -> &'a Path {
        self.chosen_rustc.unwrap_or(Path::new("rustc"))
    }

    pub fn has_samples_to_run(&self) -> bool {
        matches!(&self.runs, Runs::Made { tests, .. } if !tests.is_empty())
    }

    pub fn notes(&self) -> impl Iterator<Item = &'static str> {
        let notes =
            if let Runs::Made { referee, .. } = &self.runs { Some(referee.notes()) } else { None };
        notes.into_iter().flatten()
    }

    pub fn check_size(&self, text: &str) -> Result<()> {
        let (size, Judge { name, limit, .. }) = (judges::submitted_size(text), self.judge);
        let whose = match name == judges::ANY.name {
            true => "that holds with no --judge".to_string(),
            false => format!("for {name}"),
        };
        ensure!(
            self.judge.takes(text),
            "at its smallest the file takes {size} bytes with CRLF line ends, over the limit of {} {whose}",
            limit.unwrap_or_default()
        );
        Ok(())
    }

    /// Returns how to describe what has passed.
    pub fn check_samples(&self, program: &Program) -> Result<String> {
        let (referee, tests) = match &self.runs {
            Runs::Made { referee, tests } if !tests.is_empty() => (referee, tests),
            Runs::Skipped(count @ 1.., reason) => {
                return Ok(format!(
                    "compiling, and skipped {}, {reason}",
                    counted(*count, "sample")
                ))
            }
            _ => return Ok("compiling, but there is no sample to run".to_string()),
        };
        let mut unchecked = 0;
        for test in tests {
            let judgement = referee.judge(program, test)?;
            let verdict = &judgement.verdict;
            if verdict.is_failure() {
                let report = ReportStyle::PLAIN.failure(referee, &judgement, test);
                let advice = match verdict {
                    Verdict::WrongAnswer => {
                        "If several answers are right, name a `checker` in problem.toml. "
                    }
                    _ => "",
                };
                return Err(anyhow!(
                    "{verdict}\n{report}{advice}--skip-samples writes the file without running it."
                )
                .context(format!("the bundle fails {}", test.origin)));
            }
            unchecked += usize::from(*verdict == Verdict::Unchecked);
        }
        let passed = counted(tests.len() - unchecked, "sample");
        Ok(if unchecked == 0 {
            passed
        } else {
            format!("{passed} ({unchecked} more ran unchecked)")
        })
    }

    /// Runs the samples and compares with the native binary. Returns how to describe what has passed.
    pub fn check(&self, program: &Program) -> Result<String> {
        let Runs::Made { referee, tests } = &self.runs else { return self.check_samples(program) };
        let mut inputs = problems::generated_inputs(self.problem)?.peekable();
        let (is_c, mut count) = (self.judge.form == Form::C, 0);
        let native = is_c.then(|| self.problem.build(Profile::Release)).transpose()?;
        // In C, a sample that only the native binary passes is a fault of the translation.
        for (native, test) in itertools::iproduct!(&native, tests) {
            compare(referee, program, native, test.clone())?;
        }
        let samples = self.check_samples(program)?;
        if inputs.peek().is_some() {
            let native = native.map_or_else(|| self.problem.build(Profile::Release), Ok)?;
            let (start, _activity) =
                (Instant::now(), Activity::start("Comparing it with the Rust binary"));
            for (origin, input) in inputs {
                if !compare(referee, program, &native, Test::unanswered(input, origin))? {
                    break;
                }
                count += 1;
                // In C it is the largest inputs, which come last, that show a `usize` of 32 bits.
                if !is_c && start.elapsed() > COMPARISON_TIME {
                    break;
                }
            }
        }
        Ok(match count {
            // Only a comparison can show that the narrower `usize` changes no answer.
            0 if is_c => samples
                + " (no generated input was run: add large samples, as usize has 32 bits in the C)",
            0 => samples,
            count => format!("{samples} and {count} generated inputs"),
        })
    }
}

/// Returns whether `native` had an answer to compare with.
fn compare(referee: &Referee, program: &Program, native: &Program, mut test: Test) -> Result<bool> {
    let (verdict, expected) = if referee.is_interactive() {
        let judgement = referee.judge(native, &test)?;
        (judgement.verdict, judgement.run.output)
    } else {
        let run = native.run(&test.input, referee.limits)?;
        let has_finished = run.ending == Ending::Finished;
        (
            if has_finished { Verdict::Unchecked } else { Verdict::Unfinished(run.ending) },
            run.output,
        )
    };
    if verdict.is_failure() {
        // It is the program's own fault, and a partial solution may still be submitted.
        warn(&format!("warning: the program itself fails on {}: {verdict}", test.origin));
        return Ok(false);
    }
    let prints_it = |program: &Program| {
        let run = program.run(&test.input, referee.limits)?;
        anyhow::Ok(run.ending == Ending::Finished && run.output == expected)
    };
    // One that prints in a hash map's order differs even from itself.
    if referee.is_interactive() || !prints_it(program)? && prints_it(native)? {
        test.answer = Some(expected);
        ensure_no_failure(referee, program, &test).context(DiffersFromNative(test.origin))?;
    }
    Ok(true)
}
