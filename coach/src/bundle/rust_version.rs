//! Finds what the judge's standard library does not have yet. Clippy knows when each item came.

use super::job::Job;
use crate::console::warn;
use anyhow::{bail, Result};
use referee::process::{check_interrupt, invoke_with_input};
use referee::source::first_errors;
use std::{ffi::OsString, fs, process::Command};

/// `arguments` are those that rustc compiles the bundle with. A compiler that the user has named
/// is taken for the judge's.
pub fn check(job: &Job, arguments: &[OsString]) -> Result<()> {
    let (Some(version), None) = (job.judge.rust, job.chosen_rustc) else { return Ok(()) };
    let (judge, folder) = (job.judge.name, job.scratch.path());
    fs::write(folder.join("clippy.toml"), format!("msrv = \"{version}\""))?;
    let mut clippy = Command::new("clippy-driver");
    clippy
        .env("CLIPPY_CONF_DIR", folder)
        .args(arguments)
        .args(["--emit=metadata", "--out-dir"])
        .arg(folder);
    clippy.args([
        "--cap-lints=allow",
        "--force-warn=clippy::incompatible_msrv",
        "--error-format=short",
    ]);
    let printed = invoke_with_input(&mut clippy, "");
    check_interrupt()?;
    let Ok(printed) = printed else {
        warn(&format!(
            "note: {judge} has Rust {version}. Without Clippy, nothing has checked that the file needs no later one."
        ));
        return Ok(());
    };
    let source = fs::read_to_string(folder.join("main.rs"))?;
    let too_new = printed.stderr.lines().filter_map(|message| {
        let (place, since) = message.split_once(": warning: ")?;
        let line =
            source.lines().nth(place.rsplit(':').nth(1)?.parse::<usize>().ok()?.checked_sub(1)?)?;
        let column = place.rsplit(':').next()?.parse::<usize>().ok()?;
        let item: String = line
            .chars()
            .skip(column - 1)
            .take_while(|&c| c.is_alphanumeric() || "_:".contains(c))
            .collect();
        Some(format!("error: `{item}` needs Rust {}\n", since.split('`').nth(3)?))
    });
    match too_new.collect::<String>() {
        errors if errors.is_empty() => Ok(()),
        errors => bail!(
            "{judge} has Rust {version}, which cannot compile this file. If it has a later one by now, \
             name such a compiler with --rustc.\n{}",
            first_errors(anyhow::Error::msg(errors))
        ),
    }
}
