//! One run of a program, in a scratch folder, under limits on time, memory and output.

use super::platform::{self, Descendants};
use super::{interrupt::check_interrupt, program::Program, tool::scratch_folder};
use anyhow::{Context, Result};
use std::fs::{self, File};
use std::io::Read;
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};
use std::{fmt, path::Path, sync::mpsc};
use wait4::Wait4;

const MEBIBYTE: u64 = 1 << 20;
/// Where a problem sets no limit on memory.
const MOST_MEMORY: u64 = 512 * MEBIBYTE;
const USUAL_STACK: u64 = 256 * MEBIBYTE;
/// For everything that a run writes, standard error included.
const MOST_WRITTEN: u64 = 64 * MEBIBYTE;
const WATCH_EVERY: Duration = Duration::from_millis(25);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Limits {
    /// CPU time, less the program's start-up.
    pub time: Duration,
    /// In bytes. The stack may take all of it.
    pub memory: Option<u64>,
    /// In bytes.
    pub output: u64,
}

impl Limits {
    pub fn of_time(time: Duration) -> Self {
        Self { time, memory: None, output: MOST_WRITTEN }
    }

    /// Stops a program that sleeps or waits. One that has `worked` gets longer, as it may be
    /// waiting only for its turn on a busy machine.
    fn on_the_clock(&self, worked: Duration) -> Duration {
        self.time * 3 + Duration::from_secs(2) + worked * 10
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Ending {
    Finished,
    Crashed(ExitStatus),
    TimeLimit,
    /// With the limit, in bytes.
    MemoryLimit(u64),
    Flood,
}

impl fmt::Display for Ending {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Finished => write!(formatter, "Finished"),
            Self::Crashed(status) => write!(formatter, "Crash ({status})"),
            Self::TimeLimit => write!(formatter, "Time limit exceeded"),
            Self::MemoryLimit(bytes) => {
                write!(formatter, "Memory limit ({} MiB) exceeded", bytes / MEBIBYTE)
            }
            Self::Flood => write!(formatter, "Output flood"),
        }
    }
}

pub struct Run {
    pub ending: Ending,
    pub output: String,
    /// The start of standard error.
    pub stderr: String,
    /// Less the program's start-up.
    pub cpu_time: Duration,
    /// Less the program's start-up too.
    pub clock_time: Duration,
    pub peak_bytes: u64,
}

impl Run {
    /// Whether it took longer than `limits` allow, whatever limits it ran under.
    pub fn is_late(&self, limits: Limits) -> bool {
        self.cpu_time > limits.time || self.clock_time > limits.on_the_clock(self.cpu_time)
    }

    /// The output, or an error that says how the run went wrong.
    pub fn finished(self) -> Result<Self> {
        let how = match &self.ending {
            Ending::Finished => return Ok(self),
            Ending::Crashed(status) => format!("it crashed ({status})"),
            Ending::TimeLimit => "it ran out of time".to_string(),
            Ending::MemoryLimit(bytes) => {
                format!("it took over {} MiB of memory", bytes / MEBIBYTE)
            }
            Ending::Flood => "it wrote far too much".to_string(),
        };
        anyhow::bail!("{}", format!("{how}\n{}", self.stderr).trim_end())
    }
}

impl Program {
    /// Takes the CPU time of `idle`, which starts the same interpreter and does nothing, for
    /// this program's start-up.
    pub fn starting_like(mut self, idle: &Self) -> Result<Self> {
        let measure = || idle.run(b"", Limits::of_time(Duration::from_secs(20)));
        // The first run also pays for cold caches.
        self.start_up = measure()?.cpu_time.min(measure()?.cpu_time);
        Ok(self)
    }

    pub fn run(&self, input: &[u8], limits: Limits) -> Result<Run> {
        self.run_from(&mut &*input, limits)
    }

    pub fn run_from(&self, input: &mut impl Read, limits: Limits) -> Result<Run> {
        let _turn = platform::take_turn();
        check_interrupt()?;
        let scratch = scratch_folder()?;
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
        let child = platform::spawn(&mut command, limits.memory.unwrap_or(USUAL_STACK))
            .with_context(|| format!("cannot start {:?}", self.command[0]))?;
        let (started, descendants) = (Instant::now(), Descendants { program: child.id() });
        let most_written = MOST_WRITTEN.max(limits.output);
        let most_time = limits.time + self.start_up;
        let memory_limit = limits.memory.unwrap_or(MOST_MEMORY);
        let most_memory = memory_limit + self.runtime_bytes;
        platform::cap(child.id(), most_written + 1, most_time);

        let is_flooding =
            || size(&output_path) > limits.output || size(scratch.path()) > given + most_written;
        let (sender, exit) = mpsc::channel();
        std::thread::spawn(move || sender.send(child.wait4()));
        let mut stopped = None;
        let usage = loop {
            if let Ok(usage) = exit.recv_timeout(WATCH_EVERY) {
                break usage;
            }
            stopped = stopped.or_else(|| {
                let (time, memory) = descendants.usage();
                let is_late = started.elapsed() > limits.on_the_clock(time) + self.start_up;
                if is_flooding() {
                    Some(Ending::Flood)
                } else if time > most_time || is_late || check_interrupt().is_err() {
                    Some(Ending::TimeLimit)
                } else {
                    (memory > most_memory).then_some(Ending::MemoryLimit(memory_limit))
                }
            });
            if stopped.is_some() {
                descendants.kill();
            }
        };
        let clock_time = started.elapsed().saturating_sub(self.start_up);
        descendants.sweep();
        check_interrupt()?;

        let wait4::ResUse { status, rusage } = usage?;
        let time = rusage.utime + rusage.stime;
        let ending = match stopped {
            Some(ending) => ending,
            None if is_flooding() || platform::hit_file_cap(status) => Ending::Flood,
            None if time > most_time => Ending::TimeLimit,
            // A program's peak starts from the memory of the one that forks it.
            None if rusage.maxrss > most_memory && rusage.maxrss > platform::own_memory() => {
                Ending::MemoryLimit(memory_limit)
            }
            None if status.success() => Ending::Finished,
            None => Ending::Crashed(status),
        };
        Ok(Run {
            ending,
            output: start_of(&output_path, limits.output),
            stderr: start_of(&stderr, 4000),
            cpu_time: time.saturating_sub(self.start_up),
            clock_time,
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
