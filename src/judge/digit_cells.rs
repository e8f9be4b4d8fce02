//! The fast way through a row of `0` and `1`: 16 cells at a time, in ordinary 64-bit words.

use super::reader::{word_at, Reader};
use std::ops::Range;

/// Reads cells into `row` while they are evenly spaced and all open or wall, stopping short of the
/// last of `columns`, whose start must be a multiple of 16. Returns the column where it stopped.
pub(super) fn digit_cells(reader: &mut Reader, row: &mut [u64], columns: Range<usize>) -> usize {
    reader.skip_blanks_in_line();
    let (text, mut column) = (&reader.buffer[reader.at..reader.end], columns.start);
    let Some(&second) = text.get(1) else { return column };
    let is_spaced = reader.separates(second) && !matches!(second, b'\r' | b'\n');
    let (length, cells, filler) = match is_spaced {
        true => (32, 0x0001_0001_0001_0001, u64::from(second) << 8),
        false => (16, 0x0101_0101_0101_0101, 0),
    };
    // `0` differs from `1` in its lowest bit alone, so the xor leaves one bit for each open cell.
    let all_walls = cells * (u64::from(b'1') | filler);
    for chunk in text.chunks_exact(length).take((columns.len() - 1) / 16) {
        let word = |index: usize| word_at(&chunk[8 * index..]) ^ all_walls;
        // A multiplication gathers those bits at the top of a word, in order, with no carry.
        let (differences, open) = if is_spaced {
            let (a, b, c, d) = (word(0), word(1), word(2), word(3));
            let mixed = a | b << 4 | c << 8 | d << 12;
            (a | b | c | d, mixed.wrapping_mul(0x0001_0002_0004_0008) >> 48)
        } else {
            let gather = |word: u64| word.wrapping_mul(0x0102_0408_1020_4080) >> 56;
            (word(0) | word(1), gather(word(0)) | gather(word(1)) << 8)
        };
        if differences & !cells != 0 {
            break;
        }
        row[column / 64] |= open << (column % 64);
        column += 16;
    }
    reader.at += (column - columns.start) / 16 * length;
    column
}
