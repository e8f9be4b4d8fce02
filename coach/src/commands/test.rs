//! `coach test`: runs one problem's samples.

use crate::attempts::Attempt;
use crate::files::{print, warn};
use anstream::ColorChoice;
use anyhow::{ensure, Result};
use referee::checkout::{Checkout, Profile};
use referee::process::{catch_interrupts, Program};
use referee::report::{failure, Colours};
use referee::samples::{Audience, Sample};
use referee::settings::Settings;
use referee::verdict::{Referee, SAMPLE_TIME};
use std::path::Path;
use std::{process::ExitCode, time::Duration};

#[derive(clap::Args)]
pub struct Arguments {
    /// The name of a binary or an example, such as zuma
    problem: String,
    #[command(flatten)]
    attempt: Attempt,
    /// Take the short solution in examples/
    #[arg(long, conflicts_with_all = ["source", "command"])]
    example: bool,
    /// The CPU time for one sample [default: the limit in problem.toml, else 20]
    #[arg(long, value_name = "SECONDS", value_parser = super::seconds::seconds)]
    time_limit: Option<Duration>,
}

pub fn run(
    Arguments { problem: name, attempt, example, time_limit }: &Arguments,
) -> Result<ExitCode> {
    let checkout =
        if attempt.is_given() { Checkout::around_here()? } else { Some(Checkout::find()?) };
    let checkout = checkout.as_ref();
    // An attempt needs only the samples: neither a solution of ours nor a package.
    let bare = checkout.map_or(Path::new(""), |checkout| &checkout.root).join("samples").join(name);
    let problem = match checkout {
        Some(_) if attempt.is_given() && bare.is_dir() => None,
        _ => checkout.map(|checkout| checkout.problem(name, *example)).transpose()?,
    };
    let folder = problem.as_ref().map_or(&bare, |problem| &problem.folder);
    let mut settings = Settings::read(folder)?;
    settings.time_limit = time_limit.or(settings.time_limit);
    let own = problem.as_ref().filter(|_| !attempt.is_given());
    // An attempt, like a short solution, is written for the judge's format and limits.
    let audience = if own.is_some_and(|own| own.target.is_bin()) {
        Audience::Binary
    } else {
        Audience::Example
    };
    let all = Sample::all(folder)?;
    for stray in Sample::strays(folder, &all) {
        warn(&format!("warning: {stray:?} is not run: a sample is a pair NAME.in and NAME.out"));
    }
    let (samples, skipped): (Vec<_>, Vec<_>) =
        all.into_iter().partition(|sample| sample.suits(audience, &settings));

    catch_interrupts()?;
    let program = match own {
        Some(own) => attempt.redirect(own.build(Profile::Checked)?),
        None => attempt.prepare_checked(checkout)?,
    };
    ensure!(
        !settings.interactive,
        "{name} is interactive, so its samples are dialogues, and are skipped"
    );
    ensure!(
        !samples.is_empty(),
        "{name} has no samples to run: put NAME.in and NAME.out in {}",
        folder.display()
    );
    let passed = judge_all(&Referee::new(&settings, SAMPLE_TIME, checkout)?, &program, &samples)?;
    let note = match skipped.len() {
        0 => String::new(),
        count => format!("; skipped {count} past the judge's format or limits"),
    };
    print(&format!("{name}: passed {passed} of {}{note}.\n", samples.len()))?;
    Ok(ExitCode::from(u8::from(passed < samples.len())))
}

/// Prints each verdict as it comes, and returns how many samples pass.
fn judge_all(referee: &Referee, program: &Program, samples: &[Sample]) -> Result<usize> {
    let colours = match anstream::stdout().current_choice() {
        ColorChoice::Never => Colours::default(),
        _ => Colours { expected: "\x1b[32m", actual: "\x1b[31m", reset: "\x1b[0m" },
    };
    let name_of = |sample: &Sample| sample.name.replace(char::is_control, "?");
    let width = samples.iter().map(|sample| sample.name.chars().count()).max().unwrap_or(0);
    let mut passed = 0;
    for sample in samples {
        let (input, expected) = (sample.input()?, sample.output()?);
        let judgement = referee.judge(program, &input, &expected)?;
        let colour = if judgement.is_accepted() { colours.expected } else { colours.actual };
        print(&format!(
            "{:width$}  {colour}{:12}{} {:5} ms {:6.1} MB\n",
            name_of(sample),
            judgement.verdict,
            colours.reset,
            judgement.run.cpu_time.as_millis(),
            judgement.run.peak_bytes as f64 / f64::from(1 << 20),
        ))?;
        match judgement.is_accepted() {
            true => passed += 1,
            false => print(&(failure(referee, &judgement, (&input, &expected), colours) + "\n"))?,
        }
    }
    Ok(passed)
}
