//! The table of powers of five that Rust reads floats with. Spelt out it would take a fifth of
//! HDU's source limit, so the runtime's `Fives` computes it. This is that function's twin.

use std::ops::RangeInclusive;

const EXPONENTS: RangeInclusive<i32> = -342..=308;
/// The exponents for which the table rounds up, and not down.
const ROUNDED_UP: RangeInclusive<i32> = -27..=-1;

/// The leading 224 bits of a number, lowest word first, and a word for overflow.
type Mantissa = [u32; 8];

/// Clears the table, if `image` has it to the last bit, and returns the call that restores it.
pub fn take_table(image: &mut [u8]) -> Option<String> {
    let table = table();
    let address = image.windows(table.len()).position(|window| window == table)?;
    image[address..][..table.len()].fill(0);
    Some(format!("Fives({address});\n"))
}

/// The leading 128 bits of each power: two 64-bit words, the higher first.
fn table() -> Vec<u8> {
    let entry = |exponent: i32| {
        let (times, over) = if exponent < 0 { (8, 5) } else { (5, 1) };
        let mut power = [0, 0, 0, 0, 0, 0, 1 << 31, 0];
        (0..exponent.abs()).for_each(|_| scale(&mut power, times, over));
        let lowest = power[3].wrapping_add(ROUNDED_UP.contains(&exponent).into());
        [power[5], power[6], lowest, power[4]]
    };
    EXPONENTS.flat_map(entry).flat_map(u32::to_le_bytes).collect()
}

fn scale(number: &mut Mantissa, times: u64, over: u64) {
    let mut carry = 0;
    for word in number.iter_mut() {
        carry = (carry >> 32) + u64::from(*word) * times;
        *word = carry as u32;
    }
    let mut remainder = 0;
    for word in number.iter_mut().rev() {
        let part = remainder << 32 | u64::from(*word);
        (*word, remainder) = ((part / over) as u32, part % over);
    }
    if number[7] != 0 {
        scale(number, 1, 2);
    }
}
