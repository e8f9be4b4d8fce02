//! The five programs' reader, which scans numbers ahead of their turn, against the plain one.

use super::{Number, Reader};
use crate::io::tests::{in_random_pieces, untidy_numbers, PlainReader};
use fastrand::Rng;
use proconio::source::Source;

/// Reads `text` in a random mix of ways. Returns how many numbers were read in long runs.
pub fn compare_with_plain_reader(text: &[u8], random: &mut Rng) -> usize {
    let mut reader = Reader::new(in_random_pieces(text, random), None);
    let (mut plain, mut in_runs) = (PlainReader::new(text, b" \t\n\x0b\x0c\r\x1a"), 0);
    while !plain.at_end() {
        if random.u8(..4) == 0 {
            // On a token that is not UTF-8 the reader would end this process.
            let Ok(token) = std::str::from_utf8(plain.token()) else { return in_runs };
            assert_eq!(reader.next_token(), Some(token));
            plain.assert_names_line(&reader.error("", ""));
            continue;
        }
        let range = [0..=u64::MAX, 0..=u64::MAX, 1..=10u64.pow(9)][random.usize(..3)].clone();
        let (field, count) = (Number::new("a heap", range.clone()), 1 << random.usize(..9));
        let expected =
            plain.numbers(count, |token| token.parse().ok().filter(|heap| range.contains(heap)));
        let mut numbers = Vec::new();
        let outcome = match random.bool() {
            true => reader.numbers(count as u64, &field, |batch| numbers.extend_from_slice(batch)),
            false => (0..count).try_for_each(|_| reader.number(&field).map(|it| numbers.push(it))),
        };
        assert_eq!((outcome.is_ok(), &numbers), (expected.len() == count, &expected));
        match outcome {
            Ok(()) if count >= 32 => in_runs += count,
            Ok(()) => {}
            Err(error) => plain.assert_names_line(&error),
        }
    }
    assert!(reader.at_end());
    in_runs
}

#[test]
fn every_way_of_reading_gives_what_the_plain_reader_does() {
    let (random, mut in_runs) = (&mut Rng::with_seed(1), 0);
    for _ in 0..1000 {
        in_runs += compare_with_plain_reader(&untidy_numbers(random, false), random);
    }
    assert!(in_runs > 100_000, "only {in_runs} numbers were read in long runs");
}
