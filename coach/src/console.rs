//! Standard output and standard error.

use anyhow::{bail, Result};
use std::io::{self, Write};

/// Writes to standard output. Unlike `print!`, it does not panic when the pipe closes.
pub fn print(text: &str) -> Result<()> {
    finish_printing(io::stdout().write_all(text.as_bytes()))
}

/// Flushes standard output after a write. A reader that has left, as `head` does, is no error.
pub fn finish_printing(written: io::Result<()>) -> Result<()> {
    match written.and_then(|()| io::stdout().flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            bail!("cannot write the output: {error}")
        }
        _ => Ok(()),
    }
}

/// Writes one line to standard error. Unlike `eprintln!`, it does not panic when that fails:
/// there is nowhere left to say so, and the exit status still tells the result.
pub fn warn(line: &str) {
    let _ = writeln!(io::stderr(), "{line}");
}

/// How the user has started us.
pub fn coach_command() -> &'static str {
    match std::env::var_os("CARGO") {
        Some(_) => "cargo coach",
        None => "coach",
    }
}

/// Such as "1 sample" or "2 samples".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
