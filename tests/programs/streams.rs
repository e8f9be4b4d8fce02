//! Answers come as their cases do, and nobody has to keep listening.

use crate::common;
use std::io::{BufRead, BufReader, Write};
use std::{sync::mpsc, thread, time::Duration};

#[test]
fn an_answer_does_not_wait_for_the_next_case() {
    for (problem, first_case, answer) in [
        ("hdu1010", "2 2 3\nSD\n..\n", "YES"),
        ("sdnu1253", "2\n2 2\n1 1\n", "Case #1: Alice"),
        ("hdu5795", "2\n2\n4 4\n", "Second player wins."),
        ("zuma", "RR R\n", "1"),
        ("maze", "2 1\n2 3\n", "1"),
    ] {
        let mut child = common::command(problem).spawn().unwrap();
        child.stdin.as_mut().unwrap().write_all(first_case.as_bytes()).unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        let (sender, first_line) = mpsc::channel();
        thread::spawn(move || sender.send(lines.next().and_then(Result::ok)));
        // The input stays open meanwhile. The time only keeps a failure from hanging.
        let first_line = first_line.recv_timeout(Duration::from_secs(30));
        child.wait().unwrap();
        assert_eq!(first_line, Ok(Some(answer.to_string())), "{problem}");
    }
}

#[test]
fn a_closed_output_pipe_ends_the_program_quietly() {
    for problem in common::PROBLEMS {
        let mut child = common::command(problem).spawn().unwrap();
        drop(child.stdout.take());
        child.stdin.as_mut().unwrap().write_all(common::sample(problem, "in").as_bytes()).unwrap();
        let ended = child.wait_with_output().unwrap();
        assert!(ended.status.success() && ended.stderr.is_empty(), "{problem}: {ended:?}");
    }
}
