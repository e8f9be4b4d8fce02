//! The C that the translated functions stand on. Only the lines in use are emitted.

use anyhow::{bail, Result};
use std::collections::HashSet;

/// The size of the memory array. With the C library's own needs, it stays under 16 MB.
pub const MEMORY: u64 = 14 << 20;

/// The body of an import, whose parameters are `a`, `b` and `c`.
pub fn import(name: &str) -> Result<&'static str> {
    Ok(match name {
        "judge_read" => "{R fread(M+a,1,b,stdin);}",
        "judge_write" => "{fwrite(M+b,1,c,a==1?stdout:stderr);}",
        "judge_exit" => "{exit(a);}",
        "judge_allocate" => "{R New(a);}",
        "judge_resize" => "{R Resize(a,b,c);}",
        "judge_release" => "{Release(a,b);}",
        _ => bail!("cannot supply the import {name}"),
    })
}

pub fn is_allocator(import: &str) -> bool {
    matches!(import, "judge_allocate" | "judge_resize" | "judge_release")
}

/// The lines of `runtime.txt` that `code` needs, directly or through each other.
pub fn definitions_for(code: &str, initial_bytes: u64) -> String {
    fn words(text: &str) -> impl Iterator<Item = &str> {
        text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_')
    }
    let mut used: HashSet<&str> = words(code).chain(["*"]).collect();
    let mut lines = Vec::new();
    for line in include_str!("runtime.txt").lines().rev().filter(|line| !line.starts_with("//")) {
        if let Some((_, definition)) = line.split_once(' ').filter(|(name, _)| used.contains(name))
        {
            used.extend(words(definition));
            lines.push(definition.trim_start().to_string() + "\n");
        }
    }
    lines.reverse();
    lines
        .concat()
        .replace("$MEMORY", &MEMORY.to_string())
        .replace("$INITIAL", &initial_bytes.to_string())
}
