//! The command line of a judge program.

use crate::io::system;

/// What `--help` says about a program.
#[derive(Debug, Clone, Copy)]
pub struct Usage {
    /// The binary's name.
    pub name: &'static str,
    /// The problem, its format, its limits and an example.
    pub about: &'static str,
}

/// What the command line asks for.
#[derive(Debug, Clone, Copy, Default)]
#[non_exhaustive]
pub struct Flags {
    /// Print the reason under each answer.
    pub explain: bool,
}

const OPTIONS: &str = "\
Options:
      --explain  Print the reason under each answer
  -h, --help     Print this help
  -V, --version  Print the version
";

/// Reads the command line. `--help` and `--version` end the process with status 0, and an
/// unknown argument with status 2.
pub fn flags(usage: &Usage) -> Flags {
    let Usage { name, about } = usage;
    let synopsis = format!("Usage: {name} [--explain] < INPUT");
    let mut flags = Flags::default();
    for argument in std::env::args_os().skip(1) {
        let reply = match argument.to_str() {
            Some("--explain") => {
                flags.explain = true;
                continue;
            }
            Some("-h" | "--help") => format!("{about}\n\n{synopsis}\n\n{OPTIONS}"),
            Some("-V" | "--version") => format!("{name} {}\n", env!("CARGO_PKG_VERSION")),
            _ => {
                system::write_stderr(&format!(
                    "error: unknown argument {argument:?}\n{synopsis} (see --help)\n"
                ));
                system::exit(2)
            }
        };
        system::write(reply.as_bytes());
        system::exit(0)
    }
    flags
}
