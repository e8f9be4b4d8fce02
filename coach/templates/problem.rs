//! # PROBLEM
//!
//! **Input.** `N`, then N numbers. **Output.** Their sum.

use oj_classics::judge::{self, Number, Reader, Writer};
use proconio::input;

fn main() {
    judge::run(solve);
}

fn solve(reader: &mut Reader, writer: &mut Writer) -> judge::Result<()> {
    input! { from &mut *reader, count: with Number::new("the count N", 0..=1_000_000) }
    let term = Number::new("a number", 0..=1_000_000_000);
    let mut numbers = Vec::new();
    reader.numbers(count?, &term, |batch| numbers.extend_from_slice(batch))?;
    writer.number(numbers.iter().sum()).line("");
    Ok(())
}
