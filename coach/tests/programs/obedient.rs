//! Does what the first word of its input says. Any other word has it print the rest, with `|` for a
//! line end.

use std::hint::black_box;
use std::io::Write;

fn depth(left: u64) -> u64 {
    let frame = black_box([left; 8]);
    if left == 0 {
        return 0;
    }
    depth(left - 1) + black_box(frame)[0] / left
}

fn main() {
    let line = std::io::stdin().lines().next().unwrap().unwrap();
    let (order, rest) = line.split_once(' ').unwrap_or((&line, ""));
    eprintln!("told to {order}");
    match order {
        "spin" => loop {
            black_box(());
        },
        "exit" => std::process::exit(42),
        "hoard" => drop(black_box(vec![1u8; 60 << 20])),
        "recurse" => println!("{}", depth(rest.parse().unwrap())),
        "double" => println!("{}", rest.parse::<u8>().unwrap() * 2),
        "gbk" => std::io::stdout().write_all(b"\xca\xc7\n").unwrap(),
        "chatter" => (0..100).for_each(|line| eprintln!("remark {line}.")),
        "pour" => (0..70).for_each(|_| print!("{}", "x".repeat(1 << 20))),
        _ => println!("{}", rest.replace('|', "\n")),
    }
}
