//! The fast way through a row of `0` and `1`: eight cells at a time, in ordinary 64-bit words.

use crate::io::{scan::word_at, Reader};
use crate::search::Row;
use std::{array::from_fn, ops::Range};

/// Reads cells into `row` while they are evenly spaced and all open or wall, stopping short of the
/// last of `columns`, whose start must be a multiple of 8. Returns the column where it stopped.
pub(super) fn digit_cells(input: &mut Reader, row: &mut Row, columns: Range<usize>) -> usize {
    input.skip_blanks_in_line();
    let is_filler = |byte: &&u8| input.separates(**byte) && !matches!(byte, b'\r' | b'\n');
    let fillers = input.window().iter().skip(1).take(4).take_while(is_filler).count();
    match fillers {
        0 => evenly_spaced::<1>(input, row, columns),
        1 => evenly_spaced::<2>(input, row, columns),
        2 => evenly_spaced::<3>(input, row, columns),
        3 => evenly_spaced::<4>(input, row, columns),
        _ => columns.start,
    }
}

/// A cell takes `PITCH` bytes, so eight cells take `PITCH` words.
fn evenly_spaced<const PITCH: usize>(
    input: &mut Reader,
    row: &mut Row,
    columns: Range<usize>,
) -> usize {
    let text = input.window();
    if text.len() < 8 * PITCH {
        return columns.start;
    }
    let words = |byte_at: &dyn Fn(usize) -> u8| -> [u64; PITCH] {
        from_fn(|word| u64::from_le_bytes(from_fn(|byte| byte_at((8 * word + byte) % PITCH))))
    };
    let all_walls = words(&|offset| if offset == 0 { b'1' } else { text[offset] });
    let cell_bits = words(&|offset| u8::from(offset == 0));
    let chunks = text.chunks_exact(8 * PITCH).take((columns.len() - 1) / 8);
    let count = row.fill(
        columns.start,
        chunks.map_while(|chunk| {
            let (mut others, mut open) = (0, 0);
            for word in 0..PITCH {
                // `0` differs from `1` in its lowest bit alone, so the xor leaves a bit for each open cell.
                let differences = word_at(&chunk[8 * word..]) ^ all_walls[word];
                others |= differences & !cell_bits[word];
                open |= differences.wrapping_mul(gatherer(PITCH, word));
            }
            (others == 0).then_some((open >> 56) as u8)
        }),
    );
    input.advance(count * 8 * PITCH);
    columns.start + 8 * count
}

/// A factor that moves the lowest bit of each cell in the `word`th word to its place in the top
/// byte. The other products land on bits of their own below that, so nothing carries.
const fn gatherer(pitch: usize, word: usize) -> u64 {
    let (mut factor, mut cell) = (0, 0);
    while cell < 8 {
        if cell * pitch / 8 == word {
            factor |= 1 << (56 + cell - cell * pitch % 8 * 8);
        }
        cell += 1;
    }
    factor
}
