//! `coach listen`: takes problems from the Competitive Companion browser extension.

mod address;
mod server;
mod task;

use crate::files::{print, warn};
use crate::scaffold::{check_name, coach_command, Scaffold};
use address::Address;
use anyhow::{Context, Result};
use referee::{settings, text::read_text};
use std::net::{Ipv4Addr, TcpListener};
use task::Task;

#[derive(clap::Args)]
pub struct Arguments {
    /// The extension tries 10043 by itself; another must be added in its options
    #[arg(long, value_name = "N", default_value_t = 10043)]
    port: u16,
}

pub fn run(&Arguments { port }: &Arguments) -> Result<()> {
    let scaffold = Scaffold::here()?;
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).with_context(|| {
        format!("cannot listen on port {port} (stop the program that has it, or try --port 10045)")
    })?;
    print(&format!(
        "Listening on {}. Click Competitive Companion on a problem or a contest; Ctrl-C ends this.\n",
        listener.local_addr()?
    ))?;
    server::serve(listener, move |task| print(&receive(&scaffold, task)?))
}

/// Makes the problem, unless it is there already, and returns what to tell the user.
fn receive(scaffold: &Scaffold, task: &Task) -> Result<String> {
    let (address, title, coach) = (Address::parse(&task.url), task.title(), coach_command());
    let wanted = address.name(&title);
    let names = (2..).map(|number| format!("{wanted}-{number}"));
    for name in [wanted.clone()].into_iter().chain(names).filter(|name| check_name(name).is_ok()) {
        if scaffold.holder_of(&name)?.is_none() {
            scaffold.create(&name, &title, &task.files(address.judge()))?;
            task.warnings().for_each(|warning| warn(&format!("note: {name} {warning}")));
            let samples = match task.tests.len() {
                1 => "1 sample".to_string(),
                count => format!("{count} samples"),
            };
            return Ok(format!(
                "{title}: created src/bin/{name}.rs and samples/{name}/, with {samples}. Next:\n  {coach} test {name}\n"
            ));
        }
        // The file is read as lines, so that a mistake that the user has made in it hides nothing.
        let stored = read_text(&scaffold.samples_folder(&name).join(settings::FILE_NAME));
        if stored.is_ok_and(|stored| task.is_stored_in(&stored)) {
            return Ok(format!(
                "{title}: kept {name}, which is here already. Next:\n  {coach} test {name}\n"
            ));
        }
    }
    unreachable!("there is no end to the names")
}
