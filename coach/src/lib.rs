//! The insides of the `coach` binary, as a library so that its tests can reach them.
//! Nothing here is a stable interface: that is the command line.

#![forbid(unsafe_code)]

mod bench;
mod bundle;
mod checkout;
mod cli;
mod draw;
mod files;
mod generate;
mod grundy;
mod hack;
mod new;
mod play;
mod process;
mod progress;

#[doc(hidden)]
pub mod problems;
#[doc(hidden)]
pub mod random;
#[doc(hidden)]
pub mod wasm_to_c;

#[doc(hidden)]
pub use cli::main;
