//! What a user's own program gets from `io::run` and from `judge::run`.
//! This file is that program too: it starts itself with a role to play.

use libtest_mimic::{Arguments, Trial};
use oj_classics::{io, judge};
use proconio::{input, source::Source};
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

const ROLE: &str = "OWN_PROGRAM_ROLE";

fn play(role: &str) {
    fn word_lengths(
        reader: &mut impl Source<std::io::Empty>,
        writer: &mut io::Writer,
    ) -> io::Result<()> {
        while let Some(word) = reader.next_token() {
            writer.integer(word.len()).line("");
        }
        Ok(())
    }
    match role {
        "literal" => io::run(word_lengths),
        "tolerant" => judge::run(word_lengths),
        _ => io::run(|reader, writer| {
            let mut guess = -64..64;
            while guess.len() > 1 {
                let middle = (guess.start + guess.end) / 2;
                writer.text("? ").integer(middle).line("");
                input! { from &mut *reader, reply: char }
                guess = if reply == '<' { guess.start..middle } else { middle..guess.end };
            }
            writeln!(writer, "! {}", guess.start);
            Ok(())
        }),
    }
}

fn start(role: &str) -> Child {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.env(ROLE, role).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command.spawn().unwrap()
}

/// The status, the output and the stderr.
fn outcome(role: &str, input: impl AsRef<[u8]>) -> (Option<i32>, String, String) {
    let mut child = start(role);
    child.stdin.take().unwrap().write_all(input.as_ref()).unwrap();
    let ended = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (ended.status.code(), text(ended.stdout), text(ended.stderr))
}

fn io_is_literal() {
    let read = outcome("literal", "counterexample\n```\n… a\u{a0}b\x1a");
    assert_eq!(read, (Some(0), "14\n3\n3\n5\n".into(), String::new()));
    let error = "error: line 2: expected text in UTF-8, found other bytes\n";
    assert_eq!(outcome("literal", b"a\ncaf\xe9 b"), (Some(1), "1\n".into(), error.into()));
}

fn judge_skips_only_known_headings_and_names_them() {
    let (status, output, stderr) = outcome("tolerant", "counterexample\ntest case\n```\n1");
    let skips = cfg!(feature = "extras");
    assert_eq!(
        (status, output),
        (Some(0), format!("{}4\n4\n3\n1\n", if skips { "" } else { "14\n" }))
    );
    assert_eq!(stderr.contains("line 1") && stderr.contains("counterexample"), skips);
}

fn io_holds_a_dialogue() {
    let mut child = start("interactive");
    let (mut replies, questions) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let (sender, lines) = std::sync::mpsc::channel();
    std::thread::spawn(move || {
        BufReader::new(questions).lines().try_for_each(|line| sender.send(line.unwrap()))
    });
    // The time only keeps a failure from hanging.
    let next_line = || lines.recv_timeout(std::time::Duration::from_secs(30)).unwrap();
    for _ in 0..7 {
        let guess: i32 = next_line().strip_prefix("? ").unwrap().parse().unwrap();
        writeln!(replies, "{}", if -37 < guess { '<' } else { '>' }).unwrap();
    }
    assert_eq!(next_line(), "! -37");
    assert!(child.wait().unwrap().success());
}

fn main() {
    if let Ok(role) = std::env::var(ROLE) {
        return play(&role);
    }
    let tests: [(&str, fn()); 3] = [
        ("io_is_literal", io_is_literal),
        (
            "judge_skips_only_known_headings_and_names_them",
            judge_skips_only_known_headings_and_names_them,
        ),
        ("io_holds_a_dialogue", io_holds_a_dialogue),
    ];
    let trials = tests.map(|(name, test)| {
        Trial::test(name, move || {
            test();
            Ok(())
        })
    });
    libtest_mimic::run(&Arguments::from_args(), trials.into()).exit()
}
