//! The scanner for every machine: eight digits at a time, in an ordinary 64-bit word.

use super::Scanned;
use crate::judge::reader::{is_blank, word_at};
use std::ops::RangeInclusive;

const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
/// Any number of this many digits fits in a `u64`.
const MOST_DIGITS: usize = 19;

pub fn scan(text: &[u8], start: usize, range: &RangeInclusive<u64>, batch: &mut [u64]) -> Scanned {
    let mut scanned = Scanned { count: 0, end: start, crossed_lines: false };
    let mut at = start;
    while let (Some(window), true) = (text.get(at..at + 24), scanned.count < batch.len()) {
        if is_blank(window[0]) {
            scanned.crossed_lines |= window[0] != b' ';
            at += 1;
            continue;
        }
        let (mut value, mut length) = leading_digits(window);
        if length == 8 {
            while length < MOST_DIGITS && window[length].is_ascii_digit() {
                value = value * 10 + u64::from(window[length] - b'0');
                length += 1;
            }
        }
        at += length;
        if !range.contains(&value) || !is_blank(window[length]) {
            break;
        }
        batch[scanned.count] = value;
        scanned.count += 1;
        scanned.end = at;
        scanned.crossed_lines |= window[length] != b' ';
        at += 1;
    }
    scanned
}

/// The value and the length of the digits, eight at most, that `window` starts with.
fn leading_digits(window: &[u8]) -> (u64, usize) {
    let digits = word_at(window) ^ (0x30 * EACH_BYTE);
    // Adding 0x76 sets the top bit of a byte above 9. A carry out of it only spoils later bytes.
    let others = (digits.wrapping_add(0x76 * EACH_BYTE) | digits) & (0x80 * EACH_BYTE);
    let length = others.trailing_zeros() / 8;
    // The shift leaves leading zeros. Each multiplication then joins neighbours: 2, 4, 8 digits.
    let digits = digits.wrapping_shl(64 - 8 * length);
    let twos = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (twos.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
    (fours.wrapping_mul(10_000 << 32 | 1) >> 32, length as usize)
}
