//! Plays the judge of ABC 299 D. Its input file holds the hidden string, less its first and last bit.

use std::{env, fs, io, process::ExitCode};

const MOST_QUESTIONS: usize = 20;

fn play(bits: &[u8]) -> Result<(), String> {
    println!("{}", bits.len());
    for (asked, line) in io::stdin().lines().map_while(Result::ok).enumerate() {
        let (kind, place) = line.trim().split_once(' ').unwrap_or_default();
        let place = place.parse::<usize>().ok().filter(|place| (1..=bits.len()).contains(place));
        match (kind, place) {
            ("?", Some(_)) if asked == MOST_QUESTIONS => return Err("too many questions".into()),
            ("?", Some(place)) => println!("{}", char::from(bits[place - 1])),
            ("!", Some(place)) if bits.get(place).is_some_and(|&next| next != bits[place - 1]) => {
                return Ok(())
            }
            ("!", Some(place)) => {
                return Err(format!("the bit does not change after place {place}"))
            }
            _ => return Err(format!("expected `?` or `!` and a place, found {line:?}")),
        }
    }
    Err("no answer came".into())
}

fn main() -> ExitCode {
    let middle = fs::read_to_string(env::args().nth(1).expect("an input file")).expect("text");
    match play(format!("0{}1", middle.trim()).as_bytes()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(reason) => {
            eprintln!("{reason}");
            ExitCode::FAILURE
        }
    }
}
