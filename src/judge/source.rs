//! Lets proconio's `input!` read from a [`Reader`].

use super::Reader;
use proconio::source::Source;

const LONGEST_TOKEN: usize = 1 << 24;

impl Source<std::io::Empty> for Reader {
    fn next_token(&mut self) -> Option<&str> {
        if self.token(LONGEST_TOKEN + 1)?.len() > LONGEST_TOKEN {
            self.error("a token of up to 16 MiB", "a longer one").exit();
        }
        Some(&self.token)
    }

    fn is_empty(&mut self) -> bool {
        self.at_end()
    }
}
