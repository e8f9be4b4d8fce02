//! Reads a Zuma board and hand.

use super::error::{phrase, quote, Result};
use super::{reader::SHORT_TOKEN, Reader};
use crate::zuma::{Board, Hand};

impl Reader {
    /// Reads `BOARD HAND`, or returns `None` at the end of input. Either may stand in quotes,
    /// and a comma may come between them.
    ///
    /// ```
    /// use oj_classics::judge::Reader;
    ///
    /// let mut reader = Reader::from_bytes(r#""WRRBBW", "RB""#);
    /// let (board, hand) = reader.zuma_pair()?.unwrap();
    /// assert_eq!((board.len(), hand.len()), (6, 2));
    /// assert!(reader.zuma_pair()?.is_none());
    /// # Ok::<(), oj_classics::judge::Error>(())
    /// ```
    pub fn zuma_pair(&mut self) -> Result<Option<(Board, Hand)>> {
        self.allow_punctuation();
        // After a label such as `Input:`, the end of input is a missing board.
        #[cfg(feature = "extras")]
        if self.skip_to_board() && self.at_end() {
            return Err(self.unexpected("a board"));
        }
        if self.at_end() {
            return Ok(None);
        }
        let board = self.balls("a board", Board::MAX_BALLS, Board::parse)?;
        #[cfg(feature = "extras")]
        self.skip_label("hand", '=');
        let hand = self.balls("a hand", Hand::MAX_BALLS, Hand::parse)?;
        Ok(Some((board, hand)))
    }

    fn balls<T>(&mut self, name: &str, most: usize, parse: fn(&str) -> Option<T>) -> Result<T> {
        let token = self.token(SHORT_TOKEN);
        if let Some(balls) = token.map(unquoted).and_then(parse) {
            return Ok(balls);
        }
        let found = quote(token.map(unquoted));
        let rule = phrase(" of up to # balls out of RYBGW", &[most as u64]);
        Err(self.error(&(String::from(name) + &rule), &found))
    }
}

fn unquoted(token: &str) -> &str {
    let inside = |mark| token.strip_prefix(mark)?.strip_suffix(mark);
    inside('"').or(inside('\'')).unwrap_or(token)
}
