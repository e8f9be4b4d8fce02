//! Text that comes along when data is copied from a page.
//!
//! The five programs have one rule. A line of prose, above the data or among labelled Zuma cases,
//! is skipped; whatever in it could be data is answered, or else the line is named on standard
//! error. Other programs skip only the lines that `headings` knows, and name every one.

mod headings;
mod line;
mod tidy;

pub use tidy::tidied;

use crate::io::error::quote;
use crate::io::{reader::SHORT_TOKEN, system, Reader};
use headings::{is_heading, starts_answer, starts_case, starts_explanation, LONGEST_HEADING};
use line::{is_balls, is_fence, Line};
use std::collections::VecDeque;

/// How many bytes all the titles may take. They are skipped only once data is seen below them.
const LONGEST_TITLES: usize = 4096;
/// A longer line is taken for plain data.
const LONGEST_PROSE: usize = 1 << 20;

/// What may be skipped.
#[derive(Default)]
pub struct Leniency {
    is_pasted: bool,
    /// Whether a label has started a passage that may go on for some lines.
    is_in_prose: bool,
    /// The boards and hands of the line of prose that has just been passed.
    balls: VecDeque<String>,
}

impl Leniency {
    /// Skips what stands above the data.
    pub fn begin(&mut self, input: &mut Reader, is_pasted: bool) {
        self.is_pasted = is_pasted;
        let titles = if is_pasted { count_titles(input) } else { 0 };
        for skipped in 0.. {
            input.skip_blanks();
            let longest = if skipped < titles { LONGEST_TITLES } else { LONGEST_HEADING + 1 };
            let (text, length) = line_at(input, 0, longest);
            let line = Line::parse(&text);
            if skipped >= titles && !(is_heading(&text) && (!is_pasted || line.is_title())) {
                break;
            }
            if !is_pasted || line.could_hold_numbers() || line.could_hold_balls() {
                name_skipped(input, &text);
            }
            input.advance(length);
        }
    }

    pub fn is_pasted(&self) -> bool {
        self.is_pasted
    }

    /// Skips Markdown's fences, if they come next.
    pub fn skip_fences(&self, input: &mut Reader) {
        while self.is_pasted && matches!(input.skip_blanks(), Some(b'`' | b'~')) {
            let (text, length) = line_at(input, 0, LONGEST_HEADING);
            if !is_fence(&text) {
                break;
            }
            input.advance(length);
        }
    }

    /// The next board or hand, if that stands in prose. Otherwise it skips what prose it may, and
    /// leaves the rest to be read plainly, or refused.
    pub fn balls_in_prose(&mut self, input: &mut Reader, is_hand: bool) -> Option<String> {
        while self.balls.is_empty() {
            let length = input.find_token(SHORT_TOKEN);
            if length == 0 || is_balls(&input.window()[..length]) {
                self.is_in_prose = false;
                return None;
            }
            let (text, length) = line_at(input, 0, LONGEST_PROSE);
            let line = Line::parse(&text);
            let balls = line.stated_balls();
            let opens_prose = match self.is_pasted {
                true => line.has_label() || is_heading(&text),
                false => starts_explanation(&text),
            };
            let may_pass = match (self.is_pasted, balls.is_empty()) {
                (true, false) => true,
                (true, true) => {
                    self.is_in_prose || opens_prose || is_fence(&text) || line.is_decoration()
                }
                (false, false) => starts_case(&text),
                (false, true) => {
                    let is_known = opens_prose
                        || is_heading(&text)
                        || starts_answer(&text)
                        || line.is_unfinished();
                    (is_known || self.is_in_prose) && !text.starts_with(['R', 'Y', 'G', 'W', '"'])
                }
            };
            let is_cut = length == LONGEST_PROSE
                || line.is_unfinished()
                    && input.span(length, LONGEST_PROSE, Reader::separates) == input.window().len();
            if !may_pass || is_cut || !line.is_in_step(is_hand) {
                return None;
            }
            self.is_in_prose = balls.is_empty() && (self.is_in_prose || opens_prose);
            let loses_text = line.has_prose() || balls.is_empty() && !line.is_unfinished();
            if line.could_hold_balls() || !self.is_pasted && loses_text {
                name_skipped(input, &text);
            }
            input.advance(length);
            self.balls.extend(balls.into_iter().map(String::from));
        }
        self.balls.pop_front()
    }
}

fn name_skipped(input: &mut Reader, text: &str) {
    let (line, text) = (input.line_number(), quote(text.as_bytes()));
    input.send_answers();
    system::write_stderr(&format!("warning: line {line}: skipped the text of {text}\n"));
}

/// The lines of prose above the data. With no data below, there are none: they are bad input.
fn count_titles(input: &mut Reader) -> usize {
    input.skip_blanks();
    let (mut offset, mut titles) = (0, 0);
    loop {
        offset = input.span(offset, LONGEST_TITLES, Reader::separates);
        let (text, end) = line_at(input, offset, LONGEST_TITLES);
        let is_cut = end == LONGEST_TITLES;
        if text.is_empty() || is_cut && Line::parse(&text).is_title() {
            return 0;
        }
        if !Line::parse(&text).is_title() {
            return titles;
        }
        (offset, titles) = (end, titles + 1);
    }
}

/// The line that starts `offset` bytes ahead, left unread, and where it ends: `longest` at most.
fn line_at(input: &mut Reader, offset: usize, longest: usize) -> (String, usize) {
    let end = input.span(offset, longest, |_, byte| !matches!(byte, b'\r' | b'\n'));
    (String::from_utf8_lossy(&input.window()[offset..end]).into_owned(), end)
}
