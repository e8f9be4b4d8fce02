//! Reads a Zuma board and hand.

use super::{Board, Hand};
use crate::classics::Reader;
use crate::io::error::{phrase, quote, Error, Result};
use crate::io::reader::SHORT_TOKEN;

impl Reader {
    /// Reads `BOARD HAND`, or returns `None` at the end of input. Either may stand in quotes,
    /// and a comma may come between them.
    ///
    /// ```
    /// use oj_classics::classics::Reader;
    ///
    /// let mut reader = Reader::from_bytes(r#""WRRBBW", "RB""#);
    /// let (board, hand) = reader.zuma_pair()?.unwrap();
    /// assert_eq!((board.len(), hand.len()), (6, 2));
    /// assert!(reader.zuma_pair()?.is_none());
    /// # Ok::<(), oj_classics::classics::Error>(())
    /// ```
    pub fn zuma_pair(&mut self) -> Result<Option<(Board, Hand)>> {
        self.allow_punctuation();
        let Some(board) = self.balls(false, Board::parse)? else {
            return Ok(None);
        };
        let hand = self.balls(true, Hand::parse)?;
        Ok(Some((board, hand.ok_or_else(|| self.no_balls(true, b""))?)))
    }

    /// `None` at the end of input.
    fn balls<T>(&mut self, is_hand: bool, parse: fn(&str) -> Option<T>) -> Result<Option<T>> {
        let parse = |token: &[u8]| parse(std::str::from_utf8(unquoted(token)).ok()?);
        #[cfg(feature = "extras")]
        {
            let (input, leniency) = self.with_leniency();
            if let Some(token) = leniency.balls_in_prose(input, is_hand) {
                let token = token.as_bytes();
                return parse(token).map(Some).ok_or_else(|| self.no_balls(is_hand, token));
            }
        }
        let input = self.input();
        let length = input.find_token(SHORT_TOKEN);
        if length == 0 {
            return Ok(None);
        }
        let Some(balls) = parse(&input.window()[..length]) else {
            let token = input.window()[..length].to_vec();
            return Err(self.no_balls(is_hand, &token));
        };
        input.advance(length);
        Ok(Some(balls))
    }

    fn no_balls(&self, is_hand: bool, token: &[u8]) -> Error {
        let (name, most) =
            if is_hand { ("a hand", Hand::MAX_BALLS) } else { ("a board", Board::MAX_BALLS) };
        let rule = phrase(" of up to # balls out of RYBGW", &[most as u64]);
        self.error(&(String::from(name) + &rule), &quote(unquoted(token)))
    }
}

fn unquoted(token: &[u8]) -> &[u8] {
    match token {
        [b'"', inside @ .., b'"'] | [b'\'', inside @ .., b'\''] => inside,
        _ => token,
    }
}

#[cfg(all(test, feature = "extras"))]
mod tests {
    use super::*;

    #[test]
    fn other_programs_skip_only_the_lines_that_are_known() {
        let count = |text: &str| {
            let mut reader = Reader::from_bytes(text);
            std::iter::from_fn(|| reader.zuma_pair().transpose())
                .take(9)
                .try_fold(0, |count, pair| pair.map(|_| count + 1))
                .ok()
        };
        assert_eq!(
            count("Input: YY Y\nOutput: RR R\nExplanation: so\nit goes\nboard =\nB\nhand =\nBB"),
            Some(2)
        );
        for text in [
            "Title\nYY Y",
            "Secret: YY Y",
            "Explanation: so\nInput: YY Y\nhello",
            "Output: 1\nhello",
        ] {
            assert_eq!(count(text), None, "{text}");
        }
    }
}
