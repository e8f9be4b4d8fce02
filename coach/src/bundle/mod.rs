//! One source file that a judge accepts, checked before it is written.
//!
//! `text` flattens each crate and mends its paths, with what `consult` has learnt from Cargo.
//! `inline` makes modules of them, `shake` drops what is unused, and `print` lays out the rest.
//! For a judge that takes no Rust, `c` compiles the result further.

mod assemble;
mod c;
mod consult;
mod crates;
mod inline;
mod judges;
mod leetcode;
mod licence;
mod line_source;
mod module;
mod print;
mod rust;
mod shake;
mod strip;
mod text;

use crate::{files::warn, problems};
use anyhow::{ensure, Context, Result};
use crates::{Crate, Crates};
use judges::Form;
pub use judges::Judge;
use referee::checkout::{Problem, Profile};
use referee::process::{scratch_folder, Ending, Program};
use referee::report::ensure_accepted;
use referee::samples::{Audience, Sample};
use referee::verdict::{Referee, SAMPLE_TIME};
use std::path::Path;
use std::time::{Duration, Instant};

/// After this long, a Rust file is given no further generated input.
const COMPARISON_TIME: Duration = Duration::from_secs(5);

/// What the user may choose.
pub struct Options<'a> {
    /// Where there is none, problem.toml decides.
    pub judge: Option<Judge>,
    pub rustc: &'a Path,
    /// Compile the file, and run nothing.
    pub skip_samples: bool,
}

/// What every form of bundle is made from.
struct Job<'a> {
    problem: &'a Problem<'a>,
    binary: Crate<'a>,
    judge: Judge,
    rustc: &'a Path,
    referee: Referee,
    samples: Vec<Sample>,
    /// Why nothing is to be run, if nothing is.
    skipping: Option<&'static str>,
    scratch: &'a Path,
}

/// A source file that has passed its checks.
pub struct Bundle {
    pub text: String,
    pub judge: Judge,
    /// What it passed, such as "3 samples".
    pub checks: String,
    /// What to pick in the judge's form.
    pub language: String,
}

pub fn bundle(problem: &Problem, options: &Options) -> Result<Bundle> {
    let crates = Crates::of(problem)?;
    let scratch = scratch_folder()?;
    let mut settings = problem.settings.clone();
    let skipping = match (options.skip_samples, settings.interactive) {
        (true, _) => Some("as --skip-samples asks"),
        (_, true) => Some("as the problem is interactive"),
        _ => None,
    };
    settings.checker = settings.checker.filter(|_| skipping.is_none());
    let usual =
        judges::JUDGES.into_iter().find(|judge| settings.judge.as_deref() == Some(judge.name));
    let job = Job {
        problem,
        binary: crates.program(),
        judge: options.judge.or(usual).unwrap_or(judges::ANY),
        rustc: options.rustc,
        referee: Referee::new(&settings, SAMPLE_TIME, Some(problem.checkout))?,
        samples: problem.samples(Audience::Submission)?,
        skipping,
        scratch: scratch.path(),
    };
    match job.judge.form {
        Form::Rust | Form::Method => rust::bundle(&job),
        Form::C => c::bundle(&job),
    }
}

impl Job<'_> {
    fn check_size(&self, text: &str) -> Result<()> {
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
    fn check_samples(&self, program: &Program) -> Result<String> {
        let samples = match self.samples.len() {
            0 => return Ok("compiling, but there is no sample to run".to_string()),
            1 => "1 sample".to_string(),
            count => format!("{count} samples"),
        };
        if let Some(reason) = self.skipping {
            return Ok(format!("compiling, and skipped {samples}, {reason}"));
        }
        for sample in &self.samples {
            ensure_accepted(&self.referee, program, &sample.input()?, &sample.output()?)
                .with_context(|| format!("the bundle fails the sample {}.in", sample.name))?;
        }
        Ok(samples)
    }

    /// Runs the samples and compares with the native binary. Returns how to describe what has passed.
    fn check(&self, program: &Program) -> Result<String> {
        let samples = self.check_samples(program)?;
        Ok(match self.compare_with_native(program)? {
            // Only a comparison can show that the narrower `usize` changes no answer.
            0 if self.judge.form == Form::C => samples
                + " (no generated input was run: add large samples, as usize has 32 bits in the C)",
            0 => samples,
            count => format!("{samples} and {count} generated inputs"),
        })
    }

    /// Runs `program` and the Rust binary on generated inputs, and returns how many there were.
    fn compare_with_native(&self, program: &Program) -> Result<usize> {
        if self.skipping.is_some() {
            return Ok(0);
        }
        let mut inputs = problems::generated_inputs(self.problem)?.peekable();
        let is_c = self.judge.form == Form::C;
        if inputs.peek().is_none() && !is_c {
            return Ok(0);
        }
        let native = self.problem.build(Profile::Release)?;
        for sample in self.samples.iter().filter(|_| is_c) {
            self.compare(program, &native, &sample.input()?, &sample.name)?;
        }
        let (start, mut count) = (Instant::now(), 0);
        for (origin, input) in inputs {
            if !self.compare(program, &native, input.as_bytes(), &origin)? {
                break;
            }
            count += 1;
            // In C it is the largest inputs, which come last, that show a `usize` of 32 bits.
            if !is_c && start.elapsed() > COMPARISON_TIME {
                break;
            }
        }
        Ok(count)
    }

    /// Returns whether `native` had an answer to compare with.
    fn compare(
        &self,
        program: &Program,
        native: &Program,
        input: &[u8],
        origin: &str,
    ) -> Result<bool> {
        let expected = native.run(input, self.referee.limits)?;
        if expected.ending != Ending::Finished {
            // It is the program's own fault, and a partial solution may still be submitted.
            warn(&format!("warning: the program itself fails on {origin}: {}", expected.ending));
            return Ok(false);
        }
        let prints_it = |program: &Program| {
            let run = program.run(input, self.referee.limits)?;
            anyhow::Ok(run.ending == Ending::Finished && run.output == expected.output)
        };
        // One that prints in a hash map's order differs even from itself.
        if !prints_it(program)? && prints_it(native)? {
            ensure_accepted(&self.referee, program, input, &expected.output)
                .with_context(|| format!("the bundle differs from the Rust binary on {origin}"))?;
        }
        Ok(true)
    }
}
