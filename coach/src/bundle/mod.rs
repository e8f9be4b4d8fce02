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
mod job;
mod leetcode;
mod licence;
mod line_source;
mod module;
mod print;
mod rust;
mod rust_version;
mod shake;
mod strip;
mod text;

pub use leetcode::{with_driver, ANSWER_FILE};

use crate::console::warn;
use anyhow::Result;
use crates::Crates;
use job::Job;
use referee::judges::Form;
use referee::{activity::Activity, problem::Problem};
use std::path::Path;

/// What the user may choose, beside the judge.
pub struct Options<'a> {
    /// Where there is none, the usual one.
    pub rustc: Option<&'a Path>,
    /// Compile the file, and run nothing.
    pub skip_samples: bool,
}

/// A source file that has passed its checks.
pub struct Bundle {
    pub text: String,
    /// What it passed, such as "3 samples".
    pub checks: String,
    /// What to pick in the judge's form.
    pub language: String,
}

pub fn bundle(problem: &Problem, options: &Options) -> Result<Bundle> {
    let _activity = Activity::start(format!("Bundling {}, and checking the file", problem.name));
    let crates = Crates::of(problem)?;
    let job = Job::new(problem, crates.program(), options)?;
    let bundle = match job.judge.form {
        Form::Rust | Form::Method => rust::bundle(&job),
        Form::C => c::bundle(&job),
    };
    job.notes().for_each(warn);
    bundle
}
