//! An interpreter's start-up is not counted. This has no harness, as the referee starts it again.

use libtest_mimic::{Arguments, Trial};
use referee::process::{scratch_folder, Limits};
use referee::source::Compiler;
use std::{fs, time::Duration};

fn most_of_an_idle_programs_time_is_not_counted() {
    let folder = scratch_folder().unwrap();
    let java = "class Idle { public static void main(String[] words) {} }";
    for (name, text) in [("idle.py", ""), ("idle.java", java)] {
        fs::write(folder.path().join(name), text).unwrap();
        let program = Compiler::default().compile_file(&folder.path().join(name)).unwrap();
        let run = || program.run(b"", Limits::of_time(Duration::from_secs(20))).unwrap();
        let counted = (0..5).map(|_| run().finished().unwrap().cpu_time).min().unwrap();
        assert!(counted < program.start_up, "{name}: {counted:?}, {:?}", program.start_up);
    }
}

fn main() {
    referee::serve_as_helper();
    let test =
        Trial::test("most_of_an_idle_programs_time_is_not_counted (needs Java and Python)", || {
            most_of_an_idle_programs_time_is_not_counted();
            Ok(())
        });
    libtest_mimic::run(&Arguments::from_args(), vec![test.with_ignored_flag(true)]).exit()
}
