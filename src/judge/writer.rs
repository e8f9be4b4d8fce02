//! Buffered output.

use super::{error::push_number, system};
use std::{cell::RefCell, fmt, rc::Rc};

const FLUSH_AT: usize = 1 << 16;

/// Standard output, flushed whenever the [`Reader`](super::Reader) has to wait for input.
///
/// `writeln!(writer, ...)` works and needs no `?`: a closed pipe ends the program quietly, and
/// any other failure ends it with a message. The other methods avoid the formatting machinery,
/// which matters when a program has to fit a judge as C.
#[derive(Debug)]
pub struct Writer(Rc<RefCell<String>>);

impl Writer {
    pub(super) fn new() -> Self {
        Self(Rc::default())
    }

    /// Another handle to the same buffer.
    pub(super) fn share(&self) -> Self {
        Self(Rc::clone(&self.0))
    }

    /// Writes `text`.
    pub fn text(&mut self, text: &str) -> &mut Self {
        self.0.borrow_mut().push_str(text);
        if self.0.borrow().len() >= FLUSH_AT {
            self.flush();
        }
        self
    }

    /// Writes `number` in decimal.
    pub fn number(&mut self, number: u64) -> &mut Self {
        push_number(&mut self.0.borrow_mut(), number);
        self
    }

    /// Writes `text` and ends the line.
    pub fn line(&mut self, text: &str) {
        self.text(text).text("\n");
    }

    /// What `write!` and `writeln!` call.
    pub fn write_fmt(&mut self, arguments: fmt::Arguments<'_>) {
        self.text(&fmt::format(arguments));
    }

    pub(super) fn flush(&self) {
        let mut pending = self.0.borrow_mut();
        if !pending.is_empty() {
            system::write(&pending);
            pending.clear();
        }
    }
}
