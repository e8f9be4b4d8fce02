//! The bundle for a judge that takes Rust.

use super::assemble::{adapter, assemble};
use super::{judges::Form, link_used, print, Bundle, Job};
use crate::process::{invoke, Program};
use anyhow::{Context, Result};
use std::{fs, process::Command};

pub(super) fn bundle(job: &Job) -> Result<Bundle> {
    let assembly = assemble(&job.binary, &job.judge)?;
    let mut text = assembly.text(print::formatted);
    if !job.judge.takes(&text) {
        text = assembly.text(print::minified);
    }
    job.check_size(&text)?;

    let driver =
        if job.judge.form == Form::Method { adapter(&job.binary.target.name)?.driver } else { "" };
    let source = job.scratch.join("main.rs");
    fs::write(&source, format!("{text}{driver}"))?;
    // `--rustc` may be older than the judge's edition.
    let probe = ["--edition", job.judge.edition, "--print", "sysroot"];
    let is_known = invoke(Command::new(job.rustc).args(probe)).is_ok();
    let edition = if is_known { job.judge.edition } else { "2021" };
    let links = link_used(
        job.crates,
        &text,
        |name| job.judge.crates.contains(&name),
        job.rustc,
        job.scratch,
    )?;
    let mut rustc = Command::new(job.rustc);
    rustc.args(["-O", "-Awarnings", "--edition", edition]).args(links).arg(source);
    let program = Program::built_by(&mut rustc).context("the bundle does not compile")?;
    Ok(Bundle { text, checks: job.check_samples(&program)? })
}
