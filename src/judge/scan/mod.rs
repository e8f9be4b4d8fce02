//! Turns runs of digits into numbers, fast. Both scanners take only what is plainly right and
//! stop before anything else, so all error handling stays with the reader.

#[cfg(all(target_arch = "x86_64", not(feature = "portable")))]
mod avx2;
mod portable;

use std::ops::RangeInclusive;

/// How far a scan got.
#[derive(Debug)]
pub struct Scanned {
    pub count: usize,
    /// Where the blank after the last number stands.
    pub end: usize,
    /// False only if no line ended on the way.
    pub crossed_lines: bool,
}

/// Fills the front of `batch` from `text[start..]`, which must not begin inside a token.
pub fn scan(text: &[u8], start: usize, range: &RangeInclusive<u64>, batch: &mut [u64]) -> Scanned {
    #[cfg(all(target_arch = "x86_64", not(feature = "portable")))]
    if let Some(scanned) = avx2::scan(text, start, range, batch) {
        return scanned;
    }
    portable::scan(text, start, range, batch)
}

/// Runs `work`, with the loops that the compiler inlines from it on the widest vectors there are.
#[inline(always)]
pub fn widened<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(all(target_arch = "x86_64", not(feature = "portable")))]
    let work = || avx2::widened(work);
    work()
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;

    /// Numbers of 1 to `longest` digits behind assorted blanks, and their values.
    pub fn random_text(longest: u32, count: usize) -> (String, Vec<u64>) {
        let mut state = u64::from(longest);
        let mut random = move || {
            state = state.wrapping_mul(6364136223846793005).wrapping_add(1);
            state.rotate_left(29)
        };
        let (mut text, mut numbers) = (" ".repeat(16), Vec::new());
        for _ in 0..count {
            let digits = 1 + (random() % u64::from(longest)) as u32;
            let number = random() % 10u64.checked_pow(digits).unwrap_or(u64::MAX);
            let blanks = [" ", " ", " ", "\n", "\r\n", "\t", "   "];
            text += blanks[(random() % 7) as usize];
            text += &number.to_string();
            numbers.push(number);
        }
        (text, numbers)
    }

    /// What a scanner makes of `text` when it is restarted until it gives up.
    fn drain(text: &[u8], scan: impl Fn(usize, &mut [u64]) -> Scanned) -> (Vec<u64>, usize) {
        let (mut all, mut at, mut batch) = (Vec::new(), 16, [0; 200]);
        loop {
            let scanned = scan(at, &mut batch);
            if scanned.count == 0 {
                return (all, at);
            }
            assert!(scanned.crossed_lines || !text[at..scanned.end].contains(&b'\n'));
            all.extend_from_slice(&batch[..scanned.count]);
            at = scanned.end;
        }
    }

    #[test]
    fn the_scanners_agree_and_stop_at_the_same_mistake() {
        for longest in 1..=19 {
            let (text, numbers) = random_text(longest, 600);
            let clean = (text + &" ".repeat(99)).into_bytes();
            for range in [0..=u64::MAX, 1..=u64::MAX, 0..=9_999_000] {
                for byte in 0..=255 {
                    let mut text = clean.clone();
                    text[16 + usize::from(byte) * 37 % (clean.len() - 16 - 99)] = byte;
                    assert_eq!(
                        drain(&text, |at, batch| scan(&text, at, &range, batch)),
                        drain(&text, |at, batch| portable::scan(&text, at, &range, batch)),
                    );
                }
            }
            let all = drain(&clean, |at, batch| portable::scan(&clean, at, &(0..=u64::MAX), batch));
            assert_eq!(all.0, numbers);
        }
    }

    #[test]
    #[cfg(all(target_arch = "x86_64", not(feature = "portable")))]
    fn the_vector_scanner_takes_clean_text_wherever_it_can_run() {
        for longest in [7, 15] {
            let (text, numbers) = random_text(longest, 600);
            let mut batch = [0; 200];
            let scanned = avx2::scan(text.as_bytes(), 16, &(0..=u64::MAX), &mut batch);
            assert_eq!(scanned.is_some(), is_x86_feature_detected!("avx2"));
            let count = scanned.map_or(0, |scanned| scanned.count);
            assert_eq!(batch[..count], numbers[..count]);
        }
    }
}
