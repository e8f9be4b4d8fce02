//! Other people's programs: compiling them, and running them under limits.

mod platform;
mod program;
mod run;
mod tool;

pub use platform::PYTHON;
pub use program::{Attempt, Program};
pub use run::{
    catch_interrupts, check_interrupt, same_answers, Ending, Interrupted, Run, MOST_OUTPUT,
};
pub use tool::{c_compiler, executable, invoke};
