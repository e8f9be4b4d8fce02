//! Which programs are a bare `Solution`, for which LeetCode supplies the `main`.

use crate::judges::{Form, Judge};
use crate::source::{Language, Source, Tokens};

/// Signs that a program reads its own input. A `main` without any only tries some examples.
const READING: &[&str] = &[
    "freopen",
    "File (",
    "FileReader",
    "read_to_string",
    "cin > >",
    "( cin",
    ": cin ,",
    "scanf",
    "scanf_s",
    "getchar",
    "gets",
    "stdin",
    "ifstream",
    "System . in",
    "input (",
    "input !",
    "open (",
];

/// Whether it solves LeetCode 488, the one problem that has drivers in other languages than Rust.
pub fn is_zuma(tokens: &Tokens) -> bool {
    tokens.has("findMinStep") || tokens.has("find_min_step")
}

pub fn needs_driver(source: &Source, judge: Judge) -> bool {
    let tokens = Tokens::of(source.text());
    let reads_input = READING.iter().any(|sign| tokens.has(sign));
    if source.language != Language::Rust {
        let can_start = source.language == Language::Python || tokens.has("main (");
        return (tokens.has("class Solution") || tokens.has("struct Solution"))
            && !(can_start && reads_input);
    }
    let has_main = tokens.has("fn main") && !tokens.has("fn main ( ) { }");
    tokens.has("impl Solution")
        && (!has_main
            || judge.form == Form::Method && !tokens.has("struct Solution")
            || is_zuma(&tokens) && !reads_input)
}
