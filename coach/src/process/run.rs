//! One run of a program, in a scratch folder, under limits on time, memory and output.

use super::platform::{self, Descendants};
use super::Program;
use anyhow::{Context, Result};
use std::fs::{self, File};
use std::io::Read;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc;
use std::time::{Duration, Instant};
use tempfile::TempDir;
use wait4::Wait4;

const MEBIBYTE: u64 = 1 << 20;
const MOST_MEMORY: u64 = 512 * MEBIBYTE;
/// For `hack` and `bench`: fifty times the longest right output.
pub const MOST_OUTPUT: u64 = MEBIBYTE;
/// For everything that a run writes, standard error included.
const MOST_WRITTEN: u64 = 64 * MEBIBYTE;
const WATCH_EVERY: Duration = Duration::from_millis(25);

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// The user pressed Ctrl-C.
#[derive(Debug)]
pub struct Interrupted;

impl std::fmt::Display for Interrupted {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str("interrupted")
    }
}

impl std::error::Error for Interrupted {}

/// Turns Ctrl-C and termination into an error, so that the way out can clean up.
pub fn catch_interrupts() -> Result<()> {
    Ok(ctrlc::set_handler(|| INTERRUPTED.store(true, Ordering::Relaxed))?)
}

pub fn check_interrupt() -> Result<(), Interrupted> {
    if INTERRUPTED.load(Ordering::Relaxed) {
        Err(Interrupted)
    } else {
        Ok(())
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Ending {
    Finished,
    Crashed(String),
    TimeLimit,
    Flood,
}

pub struct Run {
    pub ending: Ending,
    pub output: String,
    /// The start of standard error.
    pub complaints: String,
    pub cpu_time: Duration,
    pub peak_bytes: u64,
}

impl Run {
    /// The output, or an error that says how the run went wrong.
    pub fn finished(self) -> Result<Self> {
        let how = match &self.ending {
            Ending::Finished => return Ok(self),
            Ending::Crashed(how) => format!("it crashed ({how})"),
            Ending::TimeLimit => "it ran out of time".to_string(),
            Ending::Flood => "it wrote far too much".to_string(),
        };
        anyhow::bail!("{}", format!("{how}\n{}", self.complaints).trim_end())
    }
}

/// Compares as a judge does: blanks at the ends of lines, CRLF and final empty lines are ignored.
pub fn same_answers(expected: &str, actual: &str) -> bool {
    fn lines(text: &str) -> impl Iterator<Item = &[u8]> {
        text.trim_ascii_end().lines().map(|line| line.as_bytes().trim_ascii_end())
    }
    lines(expected).eq(lines(actual))
}

impl Program {
    /// `time_limit` is on the clock, so a program that sleeps or waits is stopped too.
    pub fn run(&self, input: &[u8], time_limit: Duration, most_output: u64) -> Result<Run> {
        self.run_from(&mut &*input, time_limit, most_output)
    }

    pub fn run_from(
        &self,
        input: &mut impl Read,
        time_limit: Duration,
        most_output: u64,
    ) -> Result<Run> {
        check_interrupt()?;
        let scratch = TempDir::new().context("cannot make a scratch folder")?;
        let [folder, stdin, stdout, stderr] =
            ["work", "stdin", "stdout", "stderr"].map(|name| scratch.path().join(name));
        fs::create_dir(&folder)?;
        let input_path = self.input_file.as_ref().map_or(stdin, |name| folder.join(name));
        let output_path =
            self.output_file.as_ref().map_or(stdout.clone(), |name| folder.join(name));
        let given = std::io::copy(input, &mut File::create(&input_path)?)?;

        let mut command = Command::new(&self.command[0]);
        command.args(&self.command[1..]).current_dir(&folder);
        command.stdin(if self.input_file.is_some() {
            Stdio::null()
        } else {
            File::open(&input_path)?.into()
        });
        command.stdout(File::create(&stdout)?).stderr(File::create(&stderr)?);
        platform::isolate(&mut command);
        let child =
            command.spawn().with_context(|| format!("cannot start {:?}", self.command[0]))?;
        let (started, descendants) = (Instant::now(), Descendants { program: child.id() });
        platform::cap_files(child.id(), MOST_WRITTEN.max(most_output + 1));

        let is_flooding = || {
            size(&output_path) > most_output
                || size(scratch.path()) > given + MOST_WRITTEN.max(most_output)
        };
        let (sender, exit) = mpsc::channel();
        std::thread::spawn(move || sender.send(child.wait4()));
        let mut stopped = None;
        let usage = loop {
            let wait = time_limit
                .checked_sub(started.elapsed())
                .map_or(WATCH_EVERY, |left| left.min(WATCH_EVERY));
            if let Ok(usage) = exit.recv_timeout(wait) {
                break usage;
            }
            stopped = stopped.or_else(|| {
                if is_flooding() {
                    Some(Ending::Flood)
                } else if started.elapsed() >= time_limit || check_interrupt().is_err() {
                    Some(Ending::TimeLimit)
                } else {
                    let limit = format!("stopped at {} MiB of memory", MOST_MEMORY / MEBIBYTE);
                    (descendants.resident_bytes() > MOST_MEMORY).then_some(Ending::Crashed(limit))
                }
            });
            if stopped.is_some() {
                descendants.kill();
            }
        };
        descendants.sweep();
        check_interrupt()?;

        let wait4::ResUse { status, rusage } = usage?;
        let ending = match stopped {
            Some(ending) => ending,
            None if is_flooding() || platform::hit_file_cap(status) => Ending::Flood,
            None if status.success() => Ending::Finished,
            None => Ending::Crashed(status.to_string()),
        };
        Ok(Run {
            ending,
            output: start_of(&output_path, most_output),
            complaints: start_of(&stderr, 2000),
            cpu_time: rusage.utime + rusage.stime,
            peak_bytes: rusage.maxrss,
        })
    }
}

/// The disk space under `path`. Every entry takes a block, so a flood of empty files counts.
fn size(path: &Path) -> u64 {
    match (fs::symlink_metadata(path), fs::read_dir(path)) {
        (Ok(metadata), Ok(entries)) if metadata.is_dir() => {
            entries.flatten().map(|entry| 4096 + size(&entry.path())).sum()
        }
        (metadata, _) => metadata.map_or(0, |metadata| metadata.len()),
    }
}

/// A file that the program never wrote counts as empty.
fn start_of(path: &Path, most: u64) -> String {
    let mut bytes = Vec::new();
    if path.is_file() {
        let _ = File::open(path).and_then(|file| file.take(most).read_to_end(&mut bytes));
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

#[cfg(test)]
mod tests {
    use super::same_answers;

    #[test]
    fn only_trailing_blanks_are_forgiven() {
        assert!(same_answers("YES\nNO\n", "YES \t\r\nNO\r\n\r\n"));
        assert!(same_answers("YES\nNO\n", "YES\nNO"));
        for wrong in
            ["YES NO\n", " YES\nNO\n", "YES\n\nNO\n", "yes\nno\n", "YES\n", "YES\nNO\nNO\n"]
        {
            assert!(!same_answers("YES\nNO\n", wrong), "{wrong:?}");
        }
    }
}
