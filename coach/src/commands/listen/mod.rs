//! `coach listen`: takes problems from the Competitive Companion browser extension.

mod address;
mod server;
mod task;

use crate::console::{coach_command, counted, print, warn};
use crate::scaffold::{check_name, Scaffold};
use address::Address;
use anyhow::{Context, Result};
use referee::{process::catch_interrupts, settings, text::read_text};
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
    // Ctrl-C then takes effect between two problems, and never in the middle of one.
    catch_interrupts()?;
    print(&format!(
        "Listening on {}. Click Competitive Companion on a problem or a contest; Ctrl-C ends this.\n",
        listener.local_addr()?
    ))?;
    server::serve(listener, move |task| print(&receive(&scaffold, task)?))
}

/// Makes the problem, unless it is there already, and returns what to tell the user.
fn receive(scaffold: &Scaffold, task: &Task) -> Result<String> {
    let (address, title) = (Address::parse(&task.url), task.title());
    let next = |name: &str| format!("Next:\n  {} test {name}\n", coach_command());
    // It may have any name by now. The files are read as lines, so that a mistake that the user
    // has made in one hides nothing.
    let holds_it = |name: &String| {
        let stored = read_text(&scaffold.samples_folder(name).join(settings::FILE_NAME));
        stored.is_ok_and(|stored| task.is_stored_in(&stored))
    };
    if let Some(name) = scaffold.problem_names().into_iter().find(holds_it) {
        let news = match task.differences_from(&scaffold.samples_folder(&name)).join(" and ") {
            none if none.is_empty() => none,
            differences => {
                format!(" It now comes with {differences}; your files were left as they are.")
            }
        };
        return Ok(format!("{title}: kept {name}, which is here already.{news} {}", next(&name)));
    }
    let wanted = address.name(&title);
    let names = (2..).map(|number| format!("{wanted}-{number}"));
    for name in [wanted.clone()].into_iter().chain(names).filter(|name| check_name(name).is_ok()) {
        if scaffold.holder_of(&name)?.is_none() {
            scaffold.create(&name, &title, &task.files(address.judge()))?;
            task.warnings().for_each(|warning| warn(&format!("note: {name} {warning}")));
            let samples = counted(task.tests.len(), "sample");
            return Ok(format!(
                "{title}: created src/bin/{name}.rs and samples/{name}/, with {samples}. {}",
                next(&name)
            ));
        }
    }
    unreachable!("there is no end to the names")
}
