//! `coach play`: the maze game, in the terminal.

mod game;
mod terminal;
mod view;

pub use terminal::Terminal;

use crate::console::print;
use crate::maze_file::{parse_maze, read_maze};
use crate::problems::looped_maze;
use anyhow::{ensure, Context, Result};
use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use game::{Action, Game};
use oj_classics::search::Direction;
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::{Duration, SystemTime};
use view::View;

const SMALLEST: u16 = 5;
const LARGEST: u16 = 2001;

#[derive(clap::Args)]
pub struct Arguments {
    /// A maze in the `maze` program's format [default: a new one]
    file: Option<PathBuf>,
    /// The side of a new maze, in cells [default: what fits the terminal]
    #[arg(long, value_name = "N", conflicts_with = "file", value_parser = clap::value_parser!(u16).range(i64::from(SMALLEST)..=i64::from(LARGEST)))]
    size: Option<u16>,
    /// The same size and seed give the same maze [default: from the clock]
    #[arg(long, value_name = "N", conflicts_with = "file")]
    seed: Option<u64>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let start = |maze| {
        Game::new(maze)
            .context("this maze cannot be solved: no path leads from the start to the goal")
    };
    let loaded = arguments.file.as_deref().map(|file| start(read_maze(Some(file))?)).transpose()?;
    ensure!(
        io::stdin().is_terminal() && io::stdout().is_terminal(),
        "the game needs a terminal for both input and output; `coach draw` makes a picture without one"
    );
    let (mut game, replay) = match loaded {
        Some(game) => (game, String::new()),
        None => {
            let (rows, columns) = view::room(crossterm::terminal::size()?);
            // An odd side gives the maze a wall all round.
            let fitting = (rows.min(columns).clamp(SMALLEST.into(), LARGEST.into()) - 1) | 1;
            let size = arguments.size.map_or(fitting, usize::from);
            let seed = arguments.seed.unwrap_or_else(|| {
                SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().subsec_micros().into()
            });
            (
                start(parse_maze(looped_maze(size, seed))?)?,
                format!("To play it again: coach play --size {size} --seed {seed}\n"),
            )
        }
    };
    play(&mut game)?;
    print(&format!("{}\n{replay}", view::summary(&game)))
}

fn play(game: &mut Game) -> Result<()> {
    let (mut terminal, mut view) = (Terminal::open()?, View::default());
    loop {
        // A key that is held down must not queue up frames.
        if !event::poll(Duration::ZERO)? {
            terminal.show(view.frame(game, crossterm::terminal::size()?))?;
        }
        match event::read()? {
            Event::Key(key) if key.kind != KeyEventKind::Release => {
                if is_quit(key) {
                    return Ok(());
                }
                action(key.code).into_iter().for_each(|action| game.apply(action));
            }
            Event::Resize(..) => terminal.forget(),
            _ => {}
        }
    }
}

fn is_quit(key: KeyEvent) -> bool {
    let is_interrupt =
        key.code == KeyCode::Char('c') && key.modifiers.contains(KeyModifiers::CONTROL);
    is_interrupt || matches!(key.code, KeyCode::Char('q' | 'Q') | KeyCode::Esc)
}

fn action(key: KeyCode) -> Option<Action> {
    use KeyCode::*;
    let key = key.as_char().map_or(key, |letter| Char(letter.to_ascii_lowercase()));
    Some(match key {
        Up | Char('w' | 'k') => Action::Move(Direction::Up),
        Down | Char('s' | 'j') => Action::Move(Direction::Down),
        Left | Char('a' | 'h') => Action::Move(Direction::Left),
        Right | Char('d' | 'l') => Action::Move(Direction::Right),
        Char('?' | 'n' | ' ') => Action::HintStep,
        Char('p') => Action::HintPath,
        Char('u') | Backspace => Action::Undo,
        Char('r') => Action::Restart,
        _ => return None,
    })
}
