//! The programs that commands run: the user's attempt, and our own solution.

mod command;
mod leetcode;

use anyhow::{ensure, Context, Result};
use referee::cargo::Profile;
use referee::checkout::{folder_of, Checkout};
use referee::leetcode::needs_driver;
use referee::problem::Problem;
use referee::process::{executable, Program};
use referee::samples::Sample;
use referee::source::{first_errors, Compiler, Source};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs};

/// The user's program, as arguments of `test`, `hack` and `bench`.
#[derive(clap::Args)]
pub struct Attempt {
    /// A C, C++, Java, Python or Rust file
    #[arg(conflicts_with = "command")]
    pub source: Option<PathBuf>,
    /// Any program and its arguments, started without a shell
    #[arg(last = true)]
    command: Vec<OsString>,
    /// The program reads this file, such as input.txt, and not standard input
    #[arg(long, value_name = "NAME", value_parser = file_name)]
    input_file: Option<String>,
    /// The program writes this file, such as output.txt, and not standard output
    #[arg(long, value_name = "NAME", value_parser = file_name)]
    output_file: Option<String>,
}

fn file_name(text: &str) -> Result<String> {
    let is_plain = Path::new(text).file_name() == Some(text.as_ref());
    ensure!(is_plain, "give a plain name, with no folder: the file lives in a scratch folder");
    Ok(text.to_string())
}

impl Attempt {
    pub fn is_given(&self) -> bool {
        self.source.is_some() || !self.command.is_empty()
    }

    /// The files that the attempt is made of.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.source.as_deref().into_iter().chain(self.command.iter().map(Path::new))
    }

    /// The attempt, or where none is given the problem's own solution, with overflow checks.
    /// `profile` is for an attempt in Rust.
    pub fn prepare(&self, problem: &Problem, profile: Profile) -> Result<Program> {
        let compile_file =
            |path: &Path| compile(&Source::read(path)?, problem, &problem.compiler(profile));
        let mut program = match (&self.source, &self.command[..]) {
            (Some(source), _) => compile_file(source)?,
            (None, []) => own_solution(problem)?,
            // As it stands, this would compile the file in every run.
            (None, [java, file]) if java == "java" && file.to_string_lossy().ends_with(".java") => {
                compile_file(file.as_ref())?
            }
            (None, words) => {
                let scratch_files = self.input_file.iter().chain(&self.output_file);
                command::prepare(words, &scratch_files.collect::<Vec<_>>())?
            }
        };
        program.input_file.clone_from(&self.input_file);
        program.output_file = program.output_file.or(self.output_file.clone());
        Ok(program)
    }
}

fn own_solution(problem: &Problem) -> Result<Program> {
    let solution =
        problem.require_solution().context("name a SOURCE file, or a COMMAND after `--`")?;
    let source = Source::read(solution.target.src_path.as_ref()).ok();
    match source.filter(|source| needs_driver(source, problem.settings.judge)) {
        Some(source) => compile(&source, problem, &problem.compiler(Profile::Checked)),
        None => problem.build(Profile::Checked).map_err(first_errors),
    }
}

/// The program that the problem's settings name as right, if they name one.
pub fn reference(problem: &Problem) -> Result<Option<Program>> {
    let compile =
        |path: &PathBuf| compile(&Source::read(path)?, problem, &problem.helper_compiler());
    problem
        .settings
        .reference
        .as_ref()
        .map(compile)
        .transpose()
        .context("the reference cannot be run")
}

/// The reference, if one of `samples` needs it for an answer.
pub fn reference_for(problem: &Problem, samples: &[Sample]) -> Result<Option<Program>> {
    match samples.iter().any(|sample| sample.answer.is_none()) {
        true => reference(problem),
        false => Ok(None),
    }
}

/// A solution as it was written for its judge, which may have supplied the `main`.
fn compile(source: &Source, problem: &Problem, compiler: &Compiler) -> Result<Program> {
    match needs_driver(source, problem.settings.judge) {
        true => leetcode::compile_with_driver(source, compiler),
        false => compiler.compile(source),
    }
}

/// Our solution of one of the five: built from a checkout of oj-classics, else installed beside coach.
pub fn our_solution(problem: &str, checkout: Option<&Checkout>) -> Result<Program> {
    if let Some(ours) = checkout
        .and_then(|checkout| checkout.packages().find(|package| package.name == "oj-classics"))
    {
        return Problem::find(Some(&Checkout::at(folder_of(ours))?), problem, false)?
            .build(Profile::Release);
    }
    let coach =
        env::current_exe().and_then(fs::canonicalize).context("cannot tell where coach is")?;
    let binary = executable(coach.parent().unwrap_or(&coach), problem);
    ensure!(
        binary.is_file(),
        "{} is missing: install oj-classics beside coach, or run coach inside a checkout",
        binary.display()
    );
    Ok(Program::at(binary))
}
