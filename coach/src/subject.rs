//! The problem that `hack` or `gen` is about, and where its inputs come from.

use crate::files::warn;
use crate::format::Format;
use crate::problems::{self, Exercise};
use anyhow::{bail, ensure, Context, Result};
use itertools::Itertools;
use referee::checkout::{Checkout, Problem};
use referee::process::{Limits, Program};
use referee::settings::{Passage, Settings, FILE_NAME};
use referee::{source, text::read_text, verdict::SAMPLE_TIME};
use std::path::{Path, PathBuf};

const EXAMPLE_SETTINGS: &str = r#"    reference = "brute.py"
    format = """n: 1..=100
    a: [1..=1000000000; n]""""#;

/// Names a problem, as arguments of `hack` and `gen`.
#[derive(clap::Args)]
pub struct Naming {
    /// The problem's name, such as zuma
    pub problem: String,
    /// Make inputs from the format in this file, and not as problem.toml says
    #[arg(long, value_name = "FILE")]
    pub format: Option<PathBuf>,
    /// Make inputs with this program, which gets a seed as its one argument
    #[arg(long, value_name = "FILE")]
    pub generator: Option<PathBuf>,
}

pub struct Subject<'a> {
    /// The name and the flags with which `gen` finds it again.
    pub title: String,
    /// Its program in the checkout.
    pub problem: Option<Problem<'a>>,
    /// Where its samples are, or would be.
    pub folder: PathBuf,
    pub settings: Settings,
    /// One of the five.
    pub exercise: Option<Exercise>,
    pub format: Option<Format>,
}

impl Naming {
    pub fn has_own_inputs(&self) -> bool {
        self.format.is_some() || self.generator.is_some()
    }

    /// The problem has some way to make inputs. `example` prefers a short solution to a binary.
    pub fn find<'a>(&self, checkout: Option<&'a Checkout>, example: bool) -> Result<Subject<'a>> {
        let name = self.problem.as_str();
        let is_plain = Path::new(name).file_name() == Some(name.as_ref());
        ensure!(is_plain, "{name:?} is no problem's name: that comes first, and has no folder");
        let has_program = |checkout: &&Checkout| {
            let mut targets = checkout.packages().flat_map(|package| &package.targets);
            targets.any(|target| target.name == name && (target.is_bin() || target.is_example()))
        };
        let problem = checkout.filter(has_program).map(|checkout| checkout.problem(name, example));
        let problem = problem.transpose()?;
        let root = checkout.map_or(Path::new(""), |checkout| &checkout.root);
        let folder =
            problem.as_ref().map_or(root.join("samples").join(name), |own| own.folder.clone());
        let mut settings = Settings::read(&folder)?;

        let is_described = self.has_own_inputs() || folder.join(FILE_NAME).exists();
        let is_ours = problem.as_ref().is_some_and(problems::is_ours);
        let mut exercise = problems::find(name).ok().filter(|_| is_ours || !is_described);
        if exercise.is_some() && problem.is_some() && !is_ours {
            warn(&format!(
                "note: {name} has no {FILE_NAME}, so it is taken for the built-in {name}"
            ));
        }

        let mut title = name.to_string();
        if self.has_own_inputs() {
            settings.generator.clone_from(&self.generator);
            settings.format = None;
            if let Some(exercise) = &mut exercise {
                (exercise.families, exercise.small_inputs) = (Vec::new(), Vec::new);
            }
        }
        if let Some(file) = &self.format {
            title += &format!(" --format {file:?}");
            settings.format =
                Some(Passage { text: read_text(file)?, file: file.clone(), first_line: 1 });
        }
        if exercise.is_none() && settings.format.is_none() && settings.generator.is_none() {
            let others = problems::all().into_iter().map(|exercise| exercise.name);
            let built_in = others.filter(|&other| other != name).join(", ");
            bail!(
                "there is no format or generator for {name:?}. Three lines in {} would do:\n\
                 {EXAMPLE_SETTINGS}\n\
                 Or name files with --reference, and --format or --generator. \
                 Built-in problems need none: {built_in}.",
                folder.join(FILE_NAME).display()
            );
        }
        let format = settings.format.as_ref().map(Format::parse).transpose()?;
        Ok(Subject { title, problem, folder, settings, exercise, format })
    }
}

impl Subject<'_> {
    pub fn generator(&self, checkout: Option<&Checkout>) -> Result<Option<Generator>> {
        let Some(path) = &self.settings.generator else { return Ok(None) };
        let program = source::compile(path, checkout).context("the generator cannot be run")?;
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Ok(Some(Generator { name, program }))
    }

    /// What to say of a problem that has inputs and no right answers.
    pub fn how_to_add_a_reference(&self) -> String {
        format!(
            "Name a right program with --reference, or in {}:\n{EXAMPLE_SETTINGS}",
            self.folder.join(FILE_NAME).display()
        )
    }
}

/// The user's program that prints an input for a seed.
pub struct Generator {
    pub name: String,
    program: Program,
}

impl Generator {
    pub fn generate(&self, seed: u64) -> Result<String> {
        let program = self.program.with_arguments([seed.to_string()]);
        let run = program.run(b"", Limits::of_time(SAMPLE_TIME))?.finished();
        Ok(run
            .with_context(|| format!("the generator {} failed with seed {seed}", self.name))?
            .output)
    }
}
