//! The scanner for x86-64 with AVX2, in three passes that have no branch per number.
//!
//! The first pass classifies 64 bytes at a time, to find where numbers end. The second copies out
//! the window of text that ends at each. The third reverses each window, zeroes all but the
//! number's own digits, and multiplies eight numbers together at once:
//!
//! ```text
//! text  "7 2016 35"      windows  "  7 2016" " 2016 35"      digits  61020000 53000000
//! ```
#![allow(unsafe_code)]

use super::{ends_line, Aligned, Scanned, BATCH};
use std::{arch::x86_64::*, mem::MaybeUninit};

const BLOCK: usize = 64;
/// Enough for a batch of the longest numbers.
const MOST_BLOCKS: usize = BATCH * 16 / BLOCK;
/// Windows are copied in rounds of this many. A block of nine-digit numbers takes one round, and
/// one of short numbers at least two.
const ROUND: usize = 7;
/// Each number needs a digit and a blank, and the last round may have spare copies.
const MOST_IN_BLOCK: usize = BLOCK / 2 + ROUND;
/// Undoes the way that packing interleaves the halves of two registers.
const IN_ORDER: i32 = 0b11_01_10_00;
/// Fewer numbers than this are quicker to take one by one.
const FEWEST: usize = 32;

#[inline]
pub fn scan<const SIGNED: bool>(text: &[u8], start: usize, batch: &mut [u64]) -> Option<Scanned> {
    let is_worthwhile = batch.len() >= FEWEST
        && is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("popcnt");
    if !is_worthwhile || start < 16 || text.get(start)?.is_ascii_digit() && text[start - 1] > b' ' {
        return None;
    }
    // Long numbers come in crowds, so the first few tell which window is worth trying.
    // A window must show the byte before its number, so it holds one digit less than its width.
    let first = text.get(start..start + BLOCK)?;
    // SAFETY: the processor has the features, and 16 bytes precede `start`.
    unsafe {
        let longest = longest_number(first);
        let narrow = (longest < 8).then(|| scan_windows::<8, SIGNED>(text, start, batch));
        narrow.flatten().or_else(|| {
            (longest < 16).then(|| scan_windows::<16, SIGNED>(text, start, batch)).flatten()
        })
    }
}

/// The most digits in a row in a block, rounded down to 0, 8 or 16.
#[target_feature(enable = "avx2")]
unsafe fn longest_number(block: &[u8]) -> usize {
    let digits = bytes_between(block[..BLOCK].as_ptr(), b'0', b'9');
    let eights = [1, 2, 4].iter().fold(digits, |runs, shift| runs & runs >> shift);
    8 * (usize::from(eights != 0) + usize::from(eights & eights >> 8 != 0))
}

pub fn with_simd<T>(work: impl FnOnce() -> T) -> T {
    #[target_feature(enable = "avx2")]
    unsafe fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
        work()
    }
    if is_x86_feature_detected!("avx2") {
        // SAFETY: the processor has the feature.
        return unsafe { with_avx2(work) };
    }
    work()
}

/// `None` unless it finds a number, and all that it finds are shorter than `WIDTH`.
///
/// # Safety
/// The processor must have the features, and `start` must be at least `WIDTH`.
#[target_feature(enable = "avx2,bmi1,popcnt")]
unsafe fn scan_windows<const WIDTH: usize, const SIGNED: bool>(
    text: &[u8],
    start: usize,
    batch: &mut [u64],
) -> Option<Scanned> {
    let windows = &mut Aligned([MaybeUninit::<[u8; WIDTH]>::uninit(); BATCH + MOST_IN_BLOCK]).0;
    let room = batch.len().min(BATCH) & !7;
    let (mut count, mut line_ends) = (0, 0);
    let (mut at, mut digit_before) = (start, 0);
    let mut all_ends = [MaybeUninit::<u64>::uninit(); MOST_BLOCKS];
    let blocks = ((text.len() - start - 1) / BLOCK).min(MOST_BLOCKS);
    for slot in &mut all_ends[..blocks] {
        // SAFETY: the block, the `WIDTH` bytes before it and the byte after it are inside `text`.
        let block = text.as_ptr().add(at);
        let digits = bytes_between(block, b'0', b'9');
        let after_digit = digits << 1 | digit_before;
        let ends = !digits & after_digit;
        let found = ends.count_ones() as usize;
        if count + found > room {
            break;
        }
        let mut plain = digits | bytes_between(block, b' ', b' ');
        if SIGNED {
            let before_digit = digits >> 1 | u64::from((*block.add(BLOCK)).is_ascii_digit()) << 63;
            plain |= bytes_between(block, b'-', b'-') & before_digit & !after_digit;
        }
        if plain != !0 {
            let feeds = bytes_between(block, b'\n', b'\n');
            let mut breaks = feeds & !u64::from(*block.sub(1) == b'\r');
            if plain | feeds != !0 {
                if plain | bytes_between(block, b'\t', b'\r') != !0 {
                    break;
                }
                let returns = bytes_between(block, b'\r', b'\r');
                breaks = breaks & !(returns << 1) | returns;
            }
            line_ends += breaks.count_ones() as usize;
        }
        slot.write(ends);
        (count, at, digit_before) = (count + found, at + BLOCK, digits >> 63);
    }

    // In the loop above, each block's copies would wait for its classification.
    let mut free = windows.as_mut_ptr();
    for (index, ends) in all_ends[..(at - start) / BLOCK].iter().enumerate() {
        // SAFETY: the first pass wrote a word for each block that it passed.
        let (block, mut ends) = (text.as_ptr().add(start + index * BLOCK), ends.assume_init());
        let mut next = free;
        free = free.add(ends.count_ones() as usize);
        // Copies are made in rounds of a fixed size, and the surplus is later overwritten. A loop
        // that stopped at the last number would be mispredicted in nearly every block.
        let mut copy = |copies: usize| {
            for _ in 0..copies {
                // SAFETY: an offset is at most 64, and `windows` has room for a whole block.
                let window = block.add(ends.trailing_zeros() as usize).sub(WIDTH);
                next.write(window.cast::<MaybeUninit<[u8; WIDTH]>>().read());
                next = next.add(1);
                ends &= ends.wrapping_sub(1);
            }
            ends != 0
        };
        if copy(ROUND * 16 / WIDTH) {
            while copy(ROUND) {}
        }
    }
    windows[count..count + 7].fill(MaybeUninit::new([b' '; WIDTH]));

    let mut too_long = _mm256_setzero_si256();
    for index in (0..count).step_by(8) {
        // SAFETY: these eight windows were written above, and `index + 8 <= room <= batch.len()`.
        let from = windows.as_ptr().add(index).cast::<__m256i>();
        let mut fours = [(_mm256_setzero_si256(), _mm256_setzero_si256()); 2];
        if WIDTH == 8 {
            let (parts, signs) = octets::<WIDTH>(from, &mut too_long);
            let zero = _mm256_setzero_si256();
            fours[0] = (_mm256_unpacklo_epi32(parts, zero), _mm256_unpacklo_epi32(signs, zero));
            fours[1] = (_mm256_unpackhi_epi32(parts, zero), _mm256_unpackhi_epi32(signs, zero));
        } else {
            for (half, four) in fours.iter_mut().enumerate() {
                let (parts, signs) = octets::<WIDTH>(from.add(2 * half), &mut too_long);
                let parts = _mm256_permute4x64_epi64(parts, IN_ORDER);
                let high =
                    _mm256_mul_epu32(_mm256_srli_epi64(parts, 32), _mm256_set1_epi64x(100_000_000));
                let low = _mm256_and_si256(parts, _mm256_set1_epi64x(0xffff_ffff));
                *four = (_mm256_add_epi64(high, low), _mm256_permute4x64_epi64(signs, IN_ORDER));
            }
        }
        for (half, (mut values, signs)) in fours.into_iter().enumerate() {
            if SIGNED {
                // With all ones, mask - (value ^ mask) is the value; with none, it is its negative.
                let is_positive = _mm256_cmpeq_epi64(signs, _mm256_setzero_si256());
                values = _mm256_sub_epi64(is_positive, _mm256_xor_si256(values, is_positive));
            }
            _mm256_storeu_si256(batch.as_mut_ptr().add(index + 4 * half).cast(), values);
        }
    }
    // In a window of 16 bytes, only the upper 8 show that a number is too long.
    let verdicts = if WIDTH == 8 { !0 } else { !0x00ff_00ff };
    (count > 0 && _mm256_movemask_epi8(too_long) & verdicts == 0).then(|| {
        // The last block may end in blanks, or inside a number.
        loop {
            at -= 1;
            line_ends -= usize::from(ends_line(text[at - 1], text[at]));
            if text[at - 1].is_ascii_digit() && !text[at].is_ascii_digit() {
                return Scanned { count, length: at - start, line_ends };
            }
        }
    })
}

/// One bit for each byte of the 64 at `block` that lies in `low..=high`.
#[inline(always)]
unsafe fn bytes_between(block: *const u8, low: u8, high: u8) -> u64 {
    let mut bits = 0;
    for offset in [0, 32] {
        let bytes = _mm256_loadu_si256(block.add(offset).cast());
        // Moved so that `high` is the largest signed byte, the range takes one comparison.
        let moved = _mm256_add_epi8(bytes, _mm256_set1_epi8((127 - high) as i8));
        let inside = _mm256_cmpgt_epi8(moved, _mm256_set1_epi8((126 - (high - low)) as i8));
        bits |= u64::from(_mm256_movemask_epi8(inside) as u32) << offset;
    }
    bits
}

/// As [`quartets`], for every eight digits in 64 bytes of windows, with the halves interleaved.
#[inline(always)]
unsafe fn octets<const WIDTH: usize>(
    from: *const __m256i,
    too_long: &mut __m256i,
) -> (__m256i, __m256i) {
    let (first, second) =
        (quartets::<WIDTH>(from, too_long), quartets::<WIDTH>(from.add(1), too_long));
    let packed = _mm256_packus_epi32(first.0, second.0);
    (
        _mm256_madd_epi16(packed, _mm256_set1_epi32(10_000 << 16 | 1)),
        _mm256_packs_epi32(first.1, second.1),
    )
}

/// The value of every four digits in 32 bytes of windows, lowest first, and the bytes that are
/// their numbers' minus signs. A window with no blank is marked in `too_long`.
#[inline(always)]
unsafe fn quartets<const WIDTH: usize>(
    from: *const __m256i,
    too_long: &mut __m256i,
) -> (__m256i, __m256i) {
    let reversal: [u8; 32] = std::array::from_fn(|index| (index ^ (WIDTH - 1)) as u8);
    let reversal = _mm256_loadu_si256(reversal.as_ptr().cast());
    let bytes = _mm256_shuffle_epi8(_mm256_loadu_si256(from), reversal);
    let zero_digit = _mm256_set1_epi8(b'0' as i8);
    // The comparison is signed, so a byte above 0x7f counts as a blank too.
    let blanks = _mm256_cmpgt_epi8(zero_digit, bytes);
    // Subtracting 1 from a window's blanks sets the bytes below the first: the number's own.
    let no_blank = _mm256_cmpeq_epi64(blanks, _mm256_setzero_si256());
    let minus_one = _mm256_set1_epi8(-1);
    let borrow = if WIDTH == 8 { minus_one } else { _mm256_unpacklo_epi64(minus_one, no_blank) };
    *too_long = _mm256_or_si256(*too_long, _mm256_and_si256(no_blank, borrow));
    let own = _mm256_add_epi64(blanks, borrow);
    // From the first blank on, the blanks are still set, whatever bytes they stand for.
    let is_own_digit = _mm256_andnot_si256(blanks, own);
    let digits = _mm256_and_si256(is_own_digit, _mm256_sub_epi8(bytes, zero_digit));
    let twos = _mm256_maddubs_epi16(digits, _mm256_set1_epi16(10 << 8 | 1));
    // The subtraction has left its mark, 0xfe, on the first blank alone.
    let is_first_blank = _mm256_cmpeq_epi8(own, _mm256_set1_epi8(-2));
    let is_minus = _mm256_cmpeq_epi8(bytes, _mm256_set1_epi8(b'-' as i8));
    let fours = _mm256_madd_epi16(twos, _mm256_set1_epi32(100 << 16 | 1));
    (fours, _mm256_and_si256(is_first_blank, is_minus))
}
