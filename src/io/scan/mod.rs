//! Turns runs of digits into numbers, fast. The scanners take only what is plainly right and
//! stop before anything else, so all error handling stays with the reader.

#[cfg(all(target_arch = "x86_64", not(feature = "portable")))]
mod avx2;
mod portable;
#[cfg(all(target_arch = "wasm32", feature = "wasm-simd"))]
mod simd128;

/// Large enough to repay setting up a scan, and small enough to stay in the first-level cache.
pub const BATCH: usize = 1024;
/// No scanner takes a number of more digits than this one has, so every one fits in an `i64`.
pub const LARGEST: u64 = 999_999_999_999_999_999;
pub const EACH_BYTE: u64 = 0x0101_0101_0101_0101;

/// Starts at a cache line, since a vector that crosses one costs double.
#[cfg_attr(target_arch = "x86_64", repr(align(64)))]
pub struct Aligned<T>(pub T);

/// How far a scan got.
#[derive(Debug, Clone, Copy, Default)]
pub struct Scanned {
    pub count: usize,
    /// The bytes up to the blank after the last number.
    pub length: usize,
    /// How many lines end in those bytes.
    pub line_ends: usize,
}

/// Fills the front of `batch` from `text[start..]`, which must not begin inside a token, nor at 0.
/// If `SIGNED`, a number may have a minus sign, and the batch holds the bits of `i64`s.
#[inline]
pub fn scan<const SIGNED: bool>(text: &[u8], start: usize, batch: &mut [u64]) -> Scanned {
    #[cfg(all(target_arch = "x86_64", not(feature = "portable")))]
    if let Some(scanned) = avx2::scan::<SIGNED>(text, start, batch) {
        return scanned;
    }
    #[cfg(all(target_arch = "wasm32", feature = "wasm-simd"))]
    if let Some(scanned) = simd128::scan(text, start, batch) {
        return scanned;
    }
    portable::scan::<SIGNED>(text, start, batch)
}

/// LF, CR and CRLF each end one line.
#[inline]
pub fn ends_line(previous: u8, byte: u8) -> bool {
    (byte == b'\r') | (byte == b'\n') & (previous != b'\r')
}

/// The first eight bytes of `text`, the first of them lowest.
#[inline]
pub fn word_at(text: &[u8]) -> u64 {
    let mut bytes = [0; 8];
    bytes.copy_from_slice(&text[..8]);
    u64::from_le_bytes(bytes)
}

/// Runs `work`, with the loops that the compiler inlines from it on the widest vectors there are.
#[inline(always)]
pub fn with_simd<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(all(target_arch = "x86_64", not(feature = "portable")))]
    let work = || avx2::with_simd(work);
    #[cfg(all(target_arch = "wasm32", feature = "wasm-simd"))]
    let work = || simd128::with_simd(work);
    work()
}

#[cfg(test)]
pub(crate) mod tests {
    use super::*;

    /// Numbers of 1 to `longest` digits behind assorted blanks, and their values.
    pub fn random_text(longest: u32, count: usize, is_signed: bool) -> (String, Vec<i128>) {
        let mut random = fastrand::Rng::with_seed(longest.into());
        let (mut text, mut numbers) = (" ".repeat(16), Vec::new());
        for _ in 0..count {
            let largest = 10i128.pow(random.u32(1..=longest)) - 1;
            let number =
                random.i128(-largest * i128::from(is_signed)..=largest.min(u64::MAX.into()));
            text += random.choice([" ", " ", " ", "\n", "\r\n", "\t", "   "]).unwrap();
            text += &number.to_string();
            numbers.push(number);
        }
        (text, numbers)
    }

    /// What a scanner makes of `text` when it is restarted until it gives up.
    fn drain(text: &[u8], scan: fn(&[u8], usize, &mut [u64]) -> Scanned) -> (Vec<i128>, usize) {
        let (mut all, mut at, mut batch) = (Vec::new(), 16, [0; 200]);
        loop {
            let Scanned { count, length, line_ends } = scan(text, at, &mut batch);
            if count == 0 {
                return (all, at);
            }
            let ends = (at..at + length).filter(|&at| ends_line(text[at - 1], text[at]));
            assert_eq!(line_ends, ends.count());
            all.extend(batch[..count].iter().map(|&bits| i128::from(bits as i64)));
            at += length;
        }
    }

    fn compare_scanners<const SIGNED: bool>() {
        for longest in 1..=18 {
            let (text, numbers) = random_text(longest, 600, SIGNED);
            let clean = (text + &" ".repeat(99)).into_bytes();
            assert_eq!(drain(&clean, portable::scan::<SIGNED>).0, numbers);
            for (index, byte) in (0..=255).chain([b'-', b'\r'].repeat(100)).enumerate() {
                let mut text = clean.clone();
                text[16 + index * 37 % (clean.len() - 16 - 99)] = byte;
                assert_eq!(drain(&text, scan::<SIGNED>), drain(&text, portable::scan::<SIGNED>));
            }
        }
    }

    #[test]
    fn the_scanners_agree_and_stop_at_the_same_mistake() {
        compare_scanners::<false>();
        compare_scanners::<true>();
    }

    #[test]
    #[cfg(all(target_arch = "x86_64", not(feature = "portable")))]
    fn the_vector_scanner_takes_clean_text_wherever_it_can_run() {
        for longest in [7, 15] {
            let (text, _) = random_text(longest, 600, true);
            let scanned = avx2::scan::<true>(text.as_bytes(), 16, &mut [0; 200]);
            assert_eq!(scanned.is_some(), is_x86_feature_detected!("avx2"));
        }
    }
}
