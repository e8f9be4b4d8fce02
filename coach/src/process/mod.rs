//! Other people's programs: compiling them, and running them so that they can do no harm.

mod platform;
mod program;
mod run;
mod tool;

pub use platform::PYTHON;
pub use program::{Attempt, Program};
pub use run::{catch_interrupts, check_interrupt, same_answers, Ending, Interrupted, Run};
pub use tool::{c_compiler, executable, invoke};
