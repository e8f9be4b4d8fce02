//! `coach grundy` against published values and periods.

use crate::common::{Outcome, Scratch};
use coach::random::Random;
use itertools::{iproduct, Itertools};
use oj_classics::grundy::grundy_table;

fn grundy(arguments: &str) -> Outcome {
    Scratch::new().coach(&["grundy"].into_iter().chain(arguments.split(' ')).collect_vec())
}

/// From OEIS A002186, A002187 and A002188, and the tables in tczajka/octal-games.
#[rustfmt::skip]
const KNOWN: [(&str, &str, &str); 13] = [
    ("kayles", "0 1 2 3 1 4 3 2 1 4 2 6", "period 12 from heap 71, proved"),
    ("dawson", "0 1 1 2 0 3 1 1 0 3 3 2", "period 34 from heap 52, proved"),
    ("0.07", "0 0 1 1 2 0 3 1 1 0 3 3", "period 34 from heap 53, proved"),
    ("0.127", "0 1 0 2 2 1 0 4 4 1 2 2", "period 4 from heap 46578, proved"),
    ("0.16", "0 1 0 0 1 2 2 1 4 0 1 4", "period 149459 from heap 105351, proved"),
    ("grundys-game", "0 0 0 1 0 2 1 0 2 1 0 2", "no period found up to heap 1000"),
    ("nim", "0 1 2 3", "period 1 from heap 0, adding 1 each time, proved"),
    ("lasker", "0 1 2 4 3 5 6 8 7", "period 4 from heap 1, adding 4 each time, proved"),
    ("hdu5795", "0 1 2 3 4 5 6 8 7 9", "period 8 from heap 1, adding 8 each time, proved"),
    ("--take any --split 3", "0 1 2 3 4 5 6 8 7 9", "period 8 from heap 1, adding 8 each time, proved"),
    ("--take any --split 2,3", "0 1 2 4 3 5 6 8 7", "period 4 from heap 1, adding 4 each time, checked up to heap 1000"),
    ("--take 1-3", "0 1 2 3 0 1", "period 4 from heap 0, proved"),
    ("--take 1,3,4", "0 1 0 1 2 3 2 0", "period 7 from heap 0, proved"),
];

#[test]
fn values_and_periods_are_the_published_ones() {
    for (game, values, finding) in KNOWN {
        let rows = values.split(' ').enumerate().map(|(heap, value)| format!("{heap},{value}"));
        let csv = grundy(&format!("{game} --csv --upto {}", values.matches(' ').count()));
        assert_eq!(csv.success(), format!("heap,grundy\n{}\n", rows.format("\n")), "{game}");
        assert_eq!(grundy(game).success().lines().last(), Some(finding), "{game}");
    }
}

#[test]
fn no_period_is_claimed_on_thin_evidence() {
    // For Kayles the theorem needs the heaps below 2·71 + 2·12 + 2.
    for game in ["kayles --upto 166", "hdu5795 --upto 6", "hdu5795 --upto 20", "nim --upto 0"] {
        assert!(grundy(game).success().contains("no period found"), "{game}");
    }
    assert!(grundy("kayles --upto 167").success().contains("proved"));
}

#[test]
fn a_winning_move_leaves_a_loss_even_beyond_the_table() {
    for (game, heaps) in [
        ("kayles", "3 7 9"),
        ("kayles", "1000000000000"),
        ("dawson", "5 18446744073709551615"),
        ("hdu5795", "1 6 7"),
        ("lasker", "1 2 3"),
        ("grundys-game", "8 1500"),
    ] {
        let advice = grundy(&format!("{game} --heaps {heaps}")).success();
        let (_, after) = advice.split_once("after: ").expect(&advice);
        let reply = grundy(&format!("{game} --heaps {}", after.trim())).success();
        assert!(reply.ends_with("Second player wins.\n"), "{game}: {heaps} to {after}");
    }
    assert!(grundy("hdu5795 --heaps 1 6 7").success().ends_with("after: 1 6 1 2 4\n"));
}

/// Take stones (`None` for any number), or instead split a heap.
struct Rules {
    takes: Option<&'static [u64]>,
    splits: &'static [usize],
}

impl Rules {
    fn flags(&self) -> String {
        let takes = self.takes.map_or("any".to_string(), |takes| takes.iter().join(","));
        let flags = [("--take", takes), ("--split", self.splits.iter().join(","))];
        flags
            .iter()
            .filter(|(_, list)| !list.is_empty())
            .map(|(flag, list)| format!("{flag} {list}"))
            .join(" ")
    }

    fn allow(&self, heap: u64, parts: &[u64]) -> bool {
        match *parts {
            [left] => left < heap && self.takes.is_none_or(|takes| takes.contains(&(heap - left))),
            _ => {
                self.splits.contains(&parts.len())
                    && !parts.contains(&0)
                    && parts.iter().sum::<u64>() == heap
            }
        }
    }

    /// The naive twin: offers the library every way to leave up to three heaps.
    fn table(&self, last: usize) -> Vec<u64> {
        grundy_table(last, |heap| {
            let splits = iproduct!(0..=heap / 3, 1..=heap / 2).filter(|(a, b)| a + b < heap);
            let splits = splits.map(|(a, b)| {
                [a, b, heap - a - b].into_iter().filter(|&part| part > 0).collect_vec()
            });
            let is_allowed = |parts: &Vec<usize>| {
                self.allow(heap as u64, &parts.iter().map(|&part| part as u64).collect_vec())
            };
            (0..heap).map(|left| vec![left]).chain(splits).filter(is_allowed).collect_vec()
        })
    }

    /// Checks the values, the winner and the move that coach gives, and returns what it said.
    fn check(&self, options: &str, heaps: &[u64], value: impl Fn(u64) -> u64) -> String {
        let command = format!("{}{options} --heaps {}", self.flags(), heaps.iter().join(" "));
        let advice = grundy(&command).success();
        let xor = |heaps: &[u64]| heaps.iter().fold(0, |xor, &heap| xor ^ value(heap));
        let values = heaps.iter().map(|&heap| value(heap)).join(" ");
        assert!(advice.contains(&format!("have the values {values},")), "{command}: {advice}");
        let Some((action, after)) = advice.split_once("after: ") else {
            assert!(xor(heaps) == 0 && advice.ends_with("Second player wins.\n"), "{command}");
            return advice;
        };
        let after = after.split_whitespace().map(|heap| heap.parse().unwrap()).collect_vec();
        let number = action.rsplit("heap ").next().unwrap().split_whitespace().next().unwrap();
        let index = number.parse::<usize>().unwrap() - 1;
        let parts = &after[index..=index + after.len() - heaps.len()];
        assert_eq!(after, [&heaps[..index], parts, &heaps[index + 1..]].concat(), "{command}");
        assert!(self.allow(heaps[index], parts) && xor(&after) == 0, "{command}: {advice}");
        advice
    }
}

#[test]
fn answers_beyond_the_table_agree_with_a_longer_naive_one() {
    let mut random = Random::new(1);
    let any = [&[][..], &[2], &[3], &[2, 3]].map(|splits| (None, splits));
    let listed =
        [(&[][..], &[3][..]), (&[3, 7], &[3]), (&[1, 3, 4], &[]), (&[1, 2], &[2]), (&[], &[2])];
    for (takes, splits) in
        any.into_iter().chain(listed.map(|(takes, splits)| (Some(takes), splits)))
    {
        let rules = Rules { takes, splits };
        let table = rules.table(150);
        for count in (1..=3).cycle().take(12) {
            let heaps = random.many(count, |random| random.number(0..=150));
            rules.check(" --upto 60", &heaps, |heap| table[heap as usize]);
        }
    }
}

#[test]
fn heaps_of_the_judges_sizes_get_a_winning_move_and_its_grounds() {
    /// Nim, with the last two heaps of each period swapped.
    fn swapped<const PERIOD: u64>(heap: u64) -> u64 {
        heap + u64::from(heap % PERIOD == PERIOD - 1)
            - u64::from(heap > 0 && heap.is_multiple_of(PERIOD))
    }
    let mut random = Random::new(2);
    let mut check = |rules: Rules, value: fn(u64) -> u64, is_proved: bool| {
        const MOST: u64 = 10u64.pow(18);
        // From the second, only a split wins; the third is lost.
        let mut positions =
            vec![vec![MOST], vec![MOST - 1, MOST - 3, 2], vec![MOST, MOST], vec![1_000_000_000, 7]];
        positions.extend((1..=4).map(|count| random.many(count, |random| random.number(1..=MOST))));
        for heaps in positions {
            let advice = rules.check("", &heaps, value);
            assert_eq!(advice.contains("proved"), is_proved, "{advice}");
            assert_eq!(advice.contains("rests on a pattern checked up to heap 1000"), !is_proved);
        }
    };
    check(Rules { takes: None, splits: &[] }, |heap| heap, true);
    check(Rules { takes: None, splits: &[2] }, swapped::<4>, true);
    check(Rules { takes: None, splits: &[3] }, swapped::<8>, true);
    check(Rules { takes: None, splits: &[2, 3] }, swapped::<4>, false);
    // Here a winning split may have three huge parts.
    check(Rules { takes: Some(&[]), splits: &[3] }, |heap| heap.saturating_sub(1) / 2, false);
    assert!(!grundy("--split 3 --heaps 5 1000").success().contains("rests on"));
}

#[test]
fn one_game_has_many_spellings() {
    let listed = grundy("--take 1,4,5,6").success();
    for amounts in ["1,4-6", "1,4..=6", "4-5,1..=1,5-6"] {
        assert_eq!(grundy(&format!("--take {amounts}")).success(), listed);
    }
    assert!(grundy("--take 1-100,200").success().contains(": take 1 to 100; or take 200\n"));
    assert_eq!(grundy("4 --csv").success(), grundy("--split 2 --csv").success());
}

#[test]
fn what_cannot_be_done_is_refused() {
    grundy("kayles --upto 100 --heaps 1000000000000").assert_refused(&["no period is proved"]);
    grundy("lasker --heaps 18446744073709551615").assert_refused(&["too large"]);
    grundy("hdu5795 --upto 10001").assert_refused(&["limited to 10000"]);
    grundy("0.78").assert_refused(&["no octal code"]);
    grundy("chess").assert_refused(&["unknown game", "kayles"]);
    for amounts in ["0", "0-3", "1-", "1-10001", "1-2-3", "1,,2"] {
        grundy(&format!("--take {amounts}")).assert_refused(&["--take", "from 1 to 10000"]);
    }
    grundy("--take 1..3").assert_refused(&["1..=3"]);
    grundy("--take 3-1").assert_refused(&["backwards"]);
}

fn plot(game: &str, upto: &str) -> String {
    let scratch = Scratch::new();
    scratch.coach(&["grundy", game, "--upto", upto, "--plot", "plot.svg"]).success();
    scratch.read("plot.svg")
}

#[test]
fn a_plot_has_a_dot_for_each_heap() {
    let plot = plot("kayles", "200");
    assert!(plot.contains("period 12 from heap 71, proved"));
    assert_eq!(plot.matches("h.1").count(), 201);
}

#[test]
fn the_swap_stands_out_in_the_plot_of_hdu5795() {
    let plot = plot("hdu5795", "1000");
    let depths = plot.split("cy=\"").skip(1).map(|rest| rest.split('"').next().unwrap());
    let depths: Vec<i32> = depths.map(|depth| depth.parse().unwrap()).collect();
    // In hundreds of pixels above heap 0.
    let lifts = depths.iter().map(|depth| (depths[0] - depth) / 100).collect_vec();
    assert_eq!(lifts[1..=32], [0, 0, 0, 0, 0, 0, 1, -1].repeat(4));
}
