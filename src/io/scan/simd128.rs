//! The scanner for programs that go to C by way of wasm. It keeps to 32-bit words, and to vector
//! instructions that SSE2 has too, as that is what the judges' compilers make of it.
//!
//! The first pass classifies 32 bytes at a time and notes where each number ends. The second loads
//! the 16 bytes before each end, zeroes all but the number's own digits, and multiplies two
//! numbers together at once.
#![allow(unsafe_code)]

use super::{ends_line, Scanned, BATCH};
use std::{arch::wasm32::*, mem::MaybeUninit};

const WIDTH: usize = 16;
const BLOCK: usize = 2 * WIDTH;
/// A block holds at most this many numbers: each needs a digit and a blank.
const MOST_IN_BLOCK: usize = BLOCK / 2;
/// From `length` on, this is the mask that keeps the last `length` bytes of a vector.
static KEEP: [u128; 2] = [0, !0];

#[inline]
pub fn scan(text: &[u8], start: usize, batch: &mut [u64]) -> Option<Scanned> {
    // SAFETY: a vector's width precedes `start`.
    (batch.len() > MOST_IN_BLOCK && start >= WIDTH)
        .then(|| unsafe { scan_blocks(text, start, batch) })?
}

#[target_feature(enable = "simd128")]
#[inline(never)]
pub fn with_simd<T>(work: impl FnOnce() -> T) -> T {
    work()
}

/// `None` unless it finds a number, and each fits in a vector with the blanks before it.
///
/// # Safety
/// `start` must be at least `WIDTH`.
#[target_feature(enable = "simd128")]
#[inline(never)]
unsafe fn scan_blocks(text: &[u8], start: usize, batch: &mut [u64]) -> Option<Scanned> {
    // Before the numbers' ends stands the start, and after them there is room for a spare.
    let mut ends = [MaybeUninit::<*const u8>::uninit(); BATCH + 2];
    let (from, first) = (text.get(start..)?, ends.as_mut_ptr().cast::<*const u8>().add(1));
    *first.sub(1) = from.as_ptr();
    let (mut next, mut line_ends, mut digit_before) = (first, 0, 0);
    let full = first.add(batch.len().min(BATCH) - MOST_IN_BLOCK);
    let (mut block, last) = (from.as_ptr(), from.as_ptr().add(from.len().checked_sub(BLOCK)?));
    while block <= last && next < full {
        // SAFETY: the block and the byte before it are inside `text`.
        let [(low_digits, low_plain), (high_digits, high_plain)] =
            [classify(block), classify(block.add(WIDTH))];
        if u8x16_bitmask(v128_and(low_plain, high_plain)) != !0 {
            let Some(more) = line_ends_among(block, !bits(low_plain, high_plain)) else { break };
            line_ends += more;
        }
        let digits = bits(low_digits, high_digits);
        let mut found = !digits & (digits << 1 | digit_before);
        digit_before = digits >> 31;
        let mut slots = next;
        next = next.add(found.count_ones() as usize);
        // Ends are noted four at a time, and the surplus is later overwritten. A loop that stopped
        // at the last one would be mispredicted in nearly every block.
        loop {
            for _ in 0..4 {
                // SAFETY: `ends` has room for a whole block.
                *slots = block.add((found | 1 << 31).trailing_zeros() as usize);
                slots = slots.add(1);
                found &= found.wrapping_sub(1);
            }
            if found == 0 {
                break;
            }
        }
        block = block.add(BLOCK);
    }
    let (count, end) = (next.offset_from(first) as usize, *next.sub(1));
    *next = end;
    // SAFETY: with the spare there is an even number of ends, and `count < batch.len()`.
    if count == 0 || !convert(first, next, batch.as_mut_ptr()) {
        return None;
    }
    line_ends -= line_ends_between(end, block);
    Some(Scanned { count, length: end.offset_from(from.as_ptr()) as usize, line_ends })
}

/// Marks the digits among 16 bytes, and the bytes that are digits or spaces.
#[inline]
#[target_feature(enable = "simd128")]
unsafe fn classify(at: *const u8) -> (v128, v128) {
    let bytes = v128_load(at.cast());
    // The sum puts the digits at the top of the signed range.
    let digits = i8x16_gt(i8x16_add(bytes, u8x16_splat(127 - b'9')), i8x16_splat(127 - 10));
    (digits, v128_or(digits, u8x16_eq(bytes, u8x16_splat(b' '))))
}

#[inline]
#[target_feature(enable = "simd128")]
fn bits(low: v128, high: v128) -> u32 {
    u32::from(u8x16_bitmask(low)) | u32::from(u8x16_bitmask(high)) << 16
}

/// How many of the bytes that `marked` has a bit for end lines. `None` if any is no blank.
#[inline(never)]
unsafe fn line_ends_among(block: *const u8, mut marked: u32) -> Option<usize> {
    let mut line_ends = 0;
    while marked != 0 {
        let at = block.add(marked.trailing_zeros() as usize);
        if !(b'\t'..=b'\r').contains(&*at) {
            return None;
        }
        line_ends += usize::from(ends_line(*at.sub(1), *at));
        marked &= marked - 1;
    }
    Some(line_ends)
}

// Out of line, the loop stays out of vector code.
#[inline(never)]
unsafe fn line_ends_between(from: *const u8, to: *const u8) -> usize {
    (0..to.offset_from(from))
        .filter(|&at| ends_line(*from.offset(at - 1), *from.offset(at)))
        .count()
}

/// Writes the value of the number at each end from `end` up to `stop`, two at a time. False if
/// one is too far from the one before.
#[inline(never)]
#[target_feature(enable = "simd128")]
unsafe fn convert(mut end: *const *const u8, stop: *const *const u8, mut values: *mut u64) -> bool {
    while end < stop {
        let (Some(one), Some(other)) = (quartets(end), quartets(end.add(1))) else { return false };
        let octets = i32x4_dot_i16x8(i16x8_narrow_i32x4(one, other), u32x4_splat(1 << 16 | 10_000));
        let highs = u64x2_mul(v128_and(octets, u64x2_splat(0xffff_ffff)), u64x2_splat(100_000_000));
        v128_store(values.cast(), u64x2_add(highs, u64x2_shr(octets, 32)));
        (end, values) = (end.add(2), values.add(2));
    }
    true
}

/// The value of every four digits of the number that ends at `*end`, highest first.
#[inline]
#[target_feature(enable = "simd128")]
unsafe fn quartets(end: *const *const u8) -> Option<v128> {
    let length = (*end).offset_from(*end.sub(1)) as usize;
    if length > WIDTH {
        return None;
    }
    // Since the previous number there have been only blanks, which the subtraction makes 0.
    let digits = u8x16_sub_sat(v128_load((*end).sub(WIDTH).cast()), u8x16_splat(b'0'));
    let own = v128_and(digits, v128_load(KEEP.as_ptr().cast::<u8>().add(length).cast()));
    let twos = u16x8_shr(u16x8_mul(own, u16x8_splat(10 << 8 | 1)), 8);
    Some(i32x4_dot_i16x8(twos, u32x4_splat(1 << 16 | 100)))
}
