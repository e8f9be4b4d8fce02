//! Why a C file fails a check.

use crate::bundle::job::{DiffersFromNative, Job};
use crate::wasm_to_c::{OUT_OF_MEMORY, STACK_OVERFLOW};
use anyhow::Error;
use referee::process::Program;

const MEBIBYTE: f64 = (1 << 20) as f64;

/// `failure`, with its likely cause in front. The file's array has `array_size` bytes.
pub fn explained(failure: Error, job: &Job, program: &Program, array_size: u32) -> Error {
    let report = format!("{failure:#}");
    let has_said = |words: &str| report.lines().any(|line| line.trim() == words);
    let advice = format!(
        "Its heap and its stack share {} MiB, which c_memory or memory_limit in problem.toml sets",
        f64::from(array_size) / MEBIBYTE
    );
    if has_said(OUT_OF_MEMORY) {
        failure.context(format!("the C file runs out of memory. {advice}"))
    } else if has_said(STACK_OVERFLOW) {
        failure.context(format!("the C file overflows its stack. {advice}"))
    } else if ["SIGSEGV", "0xc00000fd"].iter().any(|ending| report.contains(ending)) {
        let mut roomy = program.clone();
        roomy.stack_bytes = None;
        let doubt = if job.check(&roomy).is_ok() {
            ""
        } else {
            ", unless unsafe code strays out of bounds"
        };
        failure.context(format!(
            "the C file recurses too deeply for the stack of {} MiB that {} gives it{doubt}. Keep \
             the search's own stack in a Vec",
            job.judge.c_stack.unwrap_or_default() as f64 / MEBIBYTE,
            job.judge.name
        ))
    } else if failure.is::<DiffersFromNative>() && !report.contains("Time limit exceeded") {
        failure.context("the likely cause is that usize and isize have 32 bits in the C file: use u64 or i64 for large values")
    } else {
        failure
    }
}
