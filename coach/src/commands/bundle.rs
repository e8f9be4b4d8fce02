//! `coach bundle`: one source file that a judge accepts, checked before it is written.

use crate::bundle::{bundle, Bundle, Judge, Options};
use crate::files::{check_output, check_outside_sources, print, save, warn};
use anyhow::Result;
use referee::{checkout::Checkout, process::catch_interrupts};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    /// The name of a binary or an example, such as zuma
    problem: String,
    /// Take the short solution in examples/
    #[arg(long)]
    example: bool,
    /// The judge to submit to [default: the one in problem.toml, else any that takes Rust]
    #[arg(long, value_name = "NAME", ignore_case = true)]
    judge: Option<Judge>,
    /// Write here, and not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The compiler to check the file with
    #[arg(long, value_name = "PATH", default_value = "rustc")]
    rustc: PathBuf,
    /// Compile the file, but run it on nothing
    #[arg(long)]
    skip_samples: bool,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let checkout = Checkout::find()?;
    let problem = checkout.problem(&arguments.problem, arguments.example)?;
    if let Some(path) = &arguments.output {
        check_output(path, [])?;
        check_outside_sources(path, &checkout)?;
    }
    catch_interrupts()?;
    let options = Options {
        judge: arguments.judge,
        rustc: &arguments.rustc,
        skip_samples: arguments.skip_samples,
    };
    let Bundle { text, judge, checks, language } = bundle(&problem, &options)?;
    match &arguments.output {
        Some(path) => save(path, text.as_bytes())?,
        None => print(&text)?,
    }
    let limit = judge.limit.map_or("no known limit".to_string(), |limit| format!("limit {limit}"));
    let (problem, size) = (&arguments.problem, text.len());
    warn(&format!(
        "{problem} for {}: {size} bytes ({limit}); passed {checks}. Submit it as {language}.",
        judge.name
    ));
    Ok(())
}
