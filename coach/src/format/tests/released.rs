//! What a format printed in a release, it prints for ever.

use super::{parse, Family};
use itertools::iproduct;

/// A format, its largest size here, and the CRC-32 of all that `coach gen` printed for it at fe5c562.
#[rustfmt::skip]
const PINNED: &[(&str, usize, u32)] = &[
    (r##"t: 1..=3
repeat t {
 n: 2..=200_000, k: 1..=n - 1
 a: [-1000000000..=1000000000; n]
 edges: tree(n)
 queries: [(1..=n, (k - 1) * 2..=2 * n); k]
 word: string("ab", n)
 grid: [string("..#", k); n]
 order: permutation(n)
}
"0 0 0""##, 120, 0xeb87b020),
    (r##"n: 1..=1000, q: 1..=1000, k: 1..=1000000000000
a: [1..=1000000000; n]
repeat q { l: 1..=n, r: l..=n }"##, 1500, 0xdf9366a5),
    (r##"t: 1..=100
repeat t { n: 1..=1000
 text: string("()[]", n) }"##, 120, 0x111d120e),
    (r##"n: 1..=500, m: 1..=n
text: string("zyx+-*o-xa-b", n)
pattern: string("cba", m)"##, 1500, 0xb724bb97),
    (r##"sum: 1..=50, len: 0..=sum, min: 1..=9, sorted: min..=20
grid: [[0..=sorted; len]; sum]
graph: (tree(sum), 1..=9)
one: [permutation(min); 2], of: 0..=min"##, 1500, 0xcd4fc4bc),
    (r##"t: 1..=1000
repeat t { a: 1..=1000000000, l: -1000000000000..=1000000000000, r: l..=1000000000000 }"##, 1500, 0xfaea7e64),
    (r##"n: 1..=300
repeat n { k: 0..=20, list: [1..=n; k], "end" }
pairs: [(string("ab", 2), 1..=n); n * 2]"##, 1500, 0x2c6025b0),
];

#[test]
fn every_family_size_and_seed_prints_what_it_did() {
    for &(text, largest, checksum) in PINNED {
        let (format, mut hasher) = (parse(text).unwrap(), crc32fast::Hasher::new());
        for (family, size, seed) in iproduct!(Family::all(), [1, 7, 40, largest], 1..=6) {
            let text = format.generate(family, size, seed).unwrap().text;
            assert_eq!(format.read(text.as_bytes()).unwrap().text, text);
            hasher.update(text.as_bytes());
        }
        assert_eq!(hasher.finalize(), checksum, "{text}");
    }
}
