//! The small process that stands between us and a program, and reports what the program used.
//!
//! On Unix a program's peak memory starts from that of the process which starts it. We may hold
//! large tests, so a fresh copy of our own executable, which holds nothing, does the starting.

use super::platform::{self, Caps};
use anyhow::{bail, Context, Result};
use itertools::Itertools;
use std::path::{Path, PathBuf};
use std::process::{self, Command, ExitStatus};
use std::{env, ffi::OsString, fs, time::Duration};
use wait4::Wait4;

const FLAG: &str = "--launch-for-referee";

/// How a program ended, and what it used.
pub struct Exit {
    pub status: ExitStatus,
    pub cpu_time: Duration,
    pub peak_bytes: u64,
}

/// The launcher that runs `words`, and then writes to `report`.
pub fn command(words: &[OsString], caps: Caps, report: &Path) -> Result<Command> {
    let mut launcher = Command::new(platform::own_executable()?);
    launcher.arg(FLAG).arg(report);
    launcher.args([caps.stack_bytes, caps.file_bytes, caps.cpu_seconds].map(|cap| cap.to_string()));
    launcher.args(words);
    Ok(launcher)
}

/// `None` if the launcher was ended before the program.
pub fn read_report(report: &Path) -> Result<Option<Exit>> {
    let text = fs::read_to_string(report).unwrap_or_default();
    match text.split(' ').map(str::parse::<u64>).collect_tuple() {
        Some((Ok(status), Ok(microseconds), Ok(peak_bytes))) => Ok(Some(Exit {
            status: platform::status_from_number(status as u32),
            cpu_time: Duration::from_micros(microseconds),
            peak_bytes,
        })),
        _ if text.is_empty() => Ok(None),
        _ => bail!(text),
    }
}

/// If this process is a launcher, does that job and exits.
pub fn serve_as_launcher() {
    let mut words = env::args_os().skip(1);
    let Some(report) = words.next().filter(|flag| flag == FLAG).and_then(|_| words.next()) else {
        return;
    };
    let text = launch(words).unwrap_or_else(|error| format!("{error:#}"));
    process::exit(fs::write(PathBuf::from(report), text).is_err().into())
}

fn launch(mut words: impl Iterator<Item = OsString>) -> Result<String> {
    let mut number = || words.next()?.to_str()?.parse().ok();
    let caps =
        (|| Some(Caps { stack_bytes: number()?, file_bytes: number()?, cpu_seconds: number()? }))();
    let (caps, program) = caps.zip(words.next()).context("the launcher has too few arguments")?;
    let child = platform::spawn_capped(Command::new(&program).args(words), caps)
        .with_context(|| format!("cannot start {program:?}"))?;
    let wait4::ResUse { status, rusage } = child.wait4()?;
    let microseconds = (rusage.utime + rusage.stime).as_micros();
    Ok(format!("{} {microseconds} {}", platform::status_as_number(status), rusage.maxrss))
}
