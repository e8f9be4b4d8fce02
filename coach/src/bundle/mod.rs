//! `coach bundle`: one source file that a judge accepts, checked before it is written.
//!
//! `text` flattens each crate and mends its paths, `inline` makes modules of them, `shake`
//! drops what is unused, and `print` lays out the rest. For a judge that takes no Rust, `c`
//! compiles the result further.

mod assemble;
mod c;
mod crates;
mod inline;
mod judges;
mod print;
mod rust;
mod shake;
mod text;

use crate::checkout::{Checkout, Sample};
use crate::files::{check_output, print, save};
use crate::process::{catch_interrupts, same_answers, Program};
use anyhow::{ensure, Context, Result};
use crates::{link_flags, Crate, Crates};
use itertools::{EitherOrBoth, Itertools};
use judges::{Form, Judge};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

#[derive(clap::Args)]
pub struct Arguments {
    /// The name of a file in src/bin, such as zuma
    problem: String,
    /// The judge to submit to [default: any that takes Rust]
    #[arg(long, value_name = "NAME", ignore_case = true)]
    judge: Option<Judge>,
    /// Write here, and not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The compiler to check the file with
    #[arg(long, value_name = "PATH", default_value = "rustc")]
    rustc: PathBuf,
}

/// What every form of bundle is made from.
struct Job<'a> {
    checkout: &'a Checkout,
    crates: &'a Crates,
    binary: Crate<'a>,
    judge: Judge,
    rustc: &'a Path,
    samples: Vec<Sample>,
    scratch: &'a Path,
}

/// A source file that has passed its checks.
struct Bundle {
    text: String,
    /// What it passed, such as "3 samples".
    checks: String,
    /// What to pick in the judge's form.
    language: String,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let checkout = Checkout::find()?;
    let crates = Crates::of(&checkout)?;
    let binary = crates.binary(&arguments.problem)?;
    if let Some(path) = &arguments.output {
        check_output(path, [])?;
        checkout.check_outside_sources(path)?;
    }
    catch_interrupts()?;
    let scratch = tempfile::tempdir()?;
    let judge = arguments.judge.unwrap_or(judges::ANY);
    let samples = checkout.plain_samples(&arguments.problem)?;
    let job = Job {
        checkout: &checkout,
        crates: &crates,
        binary,
        judge,
        rustc: &arguments.rustc,
        samples,
        scratch: scratch.path(),
    };
    let Bundle { text, checks, language } = match judge.form {
        Form::Rust | Form::Method => rust::bundle(&job)?,
        Form::C => c::bundle(&job)?,
    };
    match &arguments.output {
        Some(path) => save(path, text.as_bytes())?,
        None => print(&text)?,
    }
    let limit = judge.limit.map_or("no known limit".to_string(), |limit| format!("limit {limit}"));
    let (problem, size) = (&arguments.problem, text.len());
    eprintln!(
        "{problem} for {}: {size} bytes ({limit}); passed {checks}. Submit it as {language}.",
        judge.name
    );
    Ok(())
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
        for Sample { name, input, output } in &self.samples {
            check_answers(program, input, output)
                .with_context(|| format!("the bundle fails the sample {name}"))?;
        }
        Ok(match self.samples.len() {
            0 => "compiling, but there is no sample to run".to_string(),
            1 => "1 sample".to_string(),
            count => format!("{count} samples"),
        })
    }
}

fn answers(program: &Program, input: &[u8]) -> Result<String> {
    Ok(program.run(input, Duration::from_secs(20), 1 << 26)?.finished()?.output)
}

fn check_answers(program: &Program, input: &[u8], expected: &str) -> Result<()> {
    let actual = answers(program, input)?;
    let lines = expected.lines().zip_longest(actual.lines()).map(EitherOrBoth::or_default);
    match (1..).zip(lines).find(|(_, (expected, actual))| !same_answers(expected, actual)) {
        Some((line, (expected, actual))) => {
            anyhow::bail!("line {line} is {actual:?}, and should be {expected:?}")
        }
        None => Ok(()),
    }
}

/// The flags that let plain `rustc` compile `source`, if it uses the checkout's crates.
pub fn link_crates_for(
    checkout: &Checkout,
    source: &Path,
    rustc: &Path,
    folder: &Path,
) -> Result<Vec<OsString>> {
    let text = std::fs::read_to_string(source)?;
    link_used(&Crates::of(checkout)?, &text, |_| true, rustc, folder)
}

fn link_used(
    crates: &Crates,
    source: &str,
    is_offered: impl Fn(&str) -> bool,
    rustc: &Path,
    folder: &Path,
) -> Result<Vec<OsString>> {
    // Text that cannot be read is for rustc to complain about.
    let words = text::identifiers(source.parse().unwrap_or_default());
    let used =
        crates.available().into_iter().filter(|(name, _)| words.contains(name) && is_offered(name));
    link_flags(used, rustc, folder)
}
