//! `coach grundy`: tabulates a heap game, and looks for the pattern.

mod advice;
mod game;
mod layout;
mod period;
mod plot;
mod sparse;
mod splits;
mod table;
mod values;

use crate::console::print;
use crate::output_file::{check_output, save};
use crate::progress;
use anyhow::{ensure, Result};
use game::Game;
use itertools::Itertools;
use std::path::PathBuf;
use table::Table;
use values::Values;

const USUAL_SIZE: usize = 1000;
/// With no `--upto`, a table grows in search of a pattern until this many splits have been tried,
const MOST_SPLITS: u64 = 400_000_000;
/// or until its heaps have had this many rules applied to them.
const MOST_RULES_APPLIED: u64 = 2_000_000_000;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("rules").required(true).multiple(true))]
pub struct Arguments {
    /// An octal code such as 0.77, or nim, hdu5795, lasker, kayles, dawson or grundys-game
    #[arg(group = "rules", conflicts_with_all = ["take", "split"])]
    game: Option<String>,
    /// A move may take this many stones: `any`, or a list such as 1,3,4 or 1,4-6
    #[arg(long, group = "rules", value_name = "AMOUNTS")]
    take: Option<String>,
    /// A move may instead split a heap into this many that are not empty: 2 or 3
    #[arg(long, group = "rules", value_name = "PARTS", value_delimiter = ',', value_parser = clap::value_parser!(u8).range(2..=3))]
    split: Vec<u8>,
    /// The largest heap: up to 1,000,000, or 10,000 with splits in three [default: 1000, or more
    /// while a proof may be near]
    #[arg(long, value_name = "N")]
    upto: Option<usize>,
    /// Say who wins with these heaps, and how; where there is a pattern, 10^18 stones will do
    #[arg(long, value_name = "HEAP", num_args = 1.., value_delimiter = ',', conflicts_with = "csv")]
    heaps: Vec<u64>,
    /// Draw the values, and a few periods close up
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
    /// Print the whole table as `heap,grundy`, and nothing else
    #[arg(long)]
    csv: bool,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let game = match &arguments.game {
        Some(name) => Game::named(name)?,
        None => Game::spelled_out(arguments.take.as_deref(), &arguments.split)?,
    };
    let limit = game.largest_table();
    ensure!(arguments.upto <= Some(limit), "--upto is limited to {limit} for this game");
    if let Some(path) = &arguments.plot {
        let is_svg =
            path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg"));
        ensure!(is_svg, "a plot is an SVG, so its name must end in .svg");
        check_output(path, [])?;
    }

    let values = tabulate(&game, arguments);
    let advice =
        (!arguments.heaps.is_empty()).then(|| advice::advise(&game, &values, &arguments.heaps));
    let advice = advice.transpose()?.unwrap_or_default();
    if let Some(path) = &arguments.plot {
        save(path, plot::svg(&values, &game.name).as_bytes())?;
    }
    if arguments.csv {
        let rows = values.table.iter().enumerate().map(|(heap, value)| format!("{heap},{value}\n"));
        return print(&format!("heap,grundy\n{}", rows.format("")));
    }
    print(&format!(
        "{}: {}\n\n{}\n{}\n{advice}",
        game.name,
        game.rules(),
        layout::start_of(&values.table, values.pattern),
        values.finding()
    ))
}

fn tabulate(game: &Game, Arguments { upto, heaps, csv, .. }: &Arguments) -> Values {
    let limit = game.largest_table();
    let has_heap_beyond = |last: usize| heaps.iter().any(|&heap| heap > last as u64);
    // A short table is no reason to refuse what a theorem answers.
    let upto = upto.filter(|&upto| period::theorem(game).is_none() || !has_heap_beyond(upto));
    // A heap that a table can reach gets its exact value, and not an unproved pattern's.
    let needed = heaps.iter().filter(|&&heap| heap <= limit as u64).max();
    let needed = needed.map_or(0, |&heap| heap as usize);

    let (mut table, mut size) = (Table::new(game), upto.unwrap_or(USUAL_SIZE));
    let bar = progress::bar(0, "tabulating");
    loop {
        bar.set_length(size as u64);
        // Stopping on the way lets a proof fill in the rest of a large table at no cost.
        let stop = size.min(USUAL_SIZE.max(table.values.len() * 5 / 4));
        while table.values.len() <= stop {
            table.grow();
            bar.set_position(table.values.len() as u64);
        }
        let pattern = period::find(game, &table.values);
        if pattern.is_some_and(|pattern| pattern.is_proved()) {
            return Values { table: table.values, pattern }.filled_to(upto.unwrap_or(stop));
        }
        if stop < size {
            continue;
        }
        let wants_pattern =
            pattern.is_none() && (game.is_octal() && !csv || has_heap_beyond(limit));
        let goes_on = wants_pattern
            && table.splits_tried < MOST_SPLITS
            && (size as u64 * game.moves.len() as u64) < MOST_RULES_APPLIED;
        if upto.is_some() || size == limit || size >= needed && !goes_on {
            return Values { table: table.values, pattern };
        }
        size = if goes_on { limit.min(size * 5 / 4) } else { needed };
    }
}
