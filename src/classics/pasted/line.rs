//! Tells data from prose by the form of a line, whatever its language.

use super::headings::{has_heading_word, is_heading, starts_answer, starts_explanation};
use crate::classics::zuma::Colour;
use itertools::Itertools;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Item<'a> {
    /// A word before `:` or `=`.
    Label(&'a str),
    /// Meant as balls, if perhaps mistyped: it follows `=`, or is mostly in their letters.
    Balls(&'a str),
    /// A word that could be badly mistyped balls, such as `ABC`, `"a"` or `grey`.
    Doubtful(&'a str),
    Number,
    Word(&'a str),
    Arrow,
    /// Any other sign.
    Mark,
}

use Item::*;

impl Item<'_> {
    fn is_prose(&self) -> bool {
        !matches!(self, Label(_) | Balls(_) | Doubtful(_))
    }

    /// Which it is, if it is the label `hand` or `board`.
    fn names_hand(&self) -> Option<bool> {
        let Label(name) = self else { return None };
        ["board", "hand"]
            .iter()
            .position(|known| name.eq_ignore_ascii_case(known))
            .map(|index| index == 1)
    }
}

pub(super) struct Line<'a> {
    text: &'a str,
    /// Without the marks at either end, which belong to a comment, a list or a table.
    items: Vec<Item<'a>>,
}

pub(super) fn is_fence(line: &str) -> bool {
    let language = line.strip_prefix("```").or(line.strip_prefix("~~~"));
    language.is_some_and(|name| {
        !name.trim().contains(' ') && !name.contains(|c: char| c.is_ascii_digit() || c == '"')
    })
}

/// Whether a token is nothing but balls, in quotes or not.
pub(super) fn is_balls(token: &[u8]) -> bool {
    token.iter().all(|&byte| Colour::parse(byte).is_some() || matches!(byte, b'"' | b'\''))
}

impl<'a> Line<'a> {
    pub fn parse(text: &'a str) -> Self {
        let (mut items, mut rest, mut is_assigned) = (Vec::new(), text, false);
        loop {
            let is_emphasis = |c: char| c == '*' || c == '`';
            // A star inside a word is a typing mistake, and not Markdown's emphasis.
            if !rest.trim_start_matches(is_emphasis).starts_with(char::is_alphanumeric)
                || !matches!(items.last(), Some(Balls(_) | Doubtful(_)))
            {
                rest = rest.trim_start_matches(|c: char| {
                    is_emphasis(c) || c.is_whitespace() || ",;\x1a".contains(c)
                });
            }
            let Some((item, after)) = first_item(rest, is_assigned) else { break };
            is_assigned =
                matches!(item, Label(_)) && rest[..rest.len() - after.len()].ends_with('=');
            match (items.last(), item) {
                (None, Mark) => {}
                // "Clear the board:" announces no board.
                (Some(Word(_)), _) if item.names_hand().is_some() => items.push(Label("")),
                _ => items.push(item),
            }
            rest = after;
        }
        while items.last() == Some(&Mark) {
            items.pop();
        }
        // A word that stands alone or after a board counts as a mistyped board or hand, unless it
        // is written as a name.
        if let [Doubtful(word)] | [Balls(_), Word(word)] = items[..] {
            if word.starts_with(|c: char| c.is_ascii_lowercase()) {
                items.pop();
                items.push(Balls(word));
            }
        }
        Self { text, items }
    }

    pub fn has_label(&self) -> bool {
        self.items.iter().any(|item| matches!(item, Label(_)))
    }

    /// Whether it has more than labels and balls.
    pub fn has_prose(&self) -> bool {
        self.items.iter().any(Item::is_prose)
    }

    /// Such as a rule, or the end of a comment.
    pub fn is_decoration(&self) -> bool {
        self.text.chars().all(|c| "/*-=#>_`~[]{} \t".contains(c))
    }

    /// Whether it ends in a label whose board or hand must be on the next line.
    pub fn is_unfinished(&self) -> bool {
        self.items.last().and_then(Item::names_hand).is_some()
    }

    /// Whether it is prose, and not the first line of any of the five formats, however mistyped.
    pub fn is_title(&self) -> bool {
        let is_row = self.text.chars().all(|c| ".XSDxsd ".contains(c));
        let are_numbers =
            |items: &[Item]| items.iter().all(|item| matches!(item, Label(_) | Number));
        let is_data = match self.items[..] {
            [Number, Number, ..] => true,
            [_, Number, Number, ..] => are_numbers(&self.items[1..]),
            [.., Label(_), Number] | [.., Number, Number] => {
                are_numbers(&self.items) || has_heading_word(self.text)
            }
            _ => false,
        };
        let has_word = (self.text.chars().tuple_windows())
            .any(|(a, b)| a.is_alphabetic() && b.is_alphabetic())
            || self.text.contains(|c: char| c.is_alphabetic() && !c.is_ascii());
        let is_prose = has_word || !self.text.contains(|c: char| c.is_ascii_digit());
        (is_heading(self.text) || is_prose && !is_row && !is_data)
            && self.stated_balls().is_empty()
            && self.items.iter().all(|item| item.names_hand().is_none())
    }

    /// The 1 of `Example 1:` is part of the label.
    pub fn could_hold_numbers(&self) -> bool {
        let is_label = self.text.trim_end().ends_with(':');
        self.items.contains(&Number)
            || !is_label && self.text.contains(|c: char| c.is_ascii_digit())
    }

    /// The boards and hands that it states as cases.
    pub fn stated_balls(&self) -> Vec<&'a str> {
        let stated = self.runs().filter(|(_, is_stated)| *is_stated);
        stated.flat_map(|(run, _)| balls_of(run)).collect()
    }

    /// Whether it keeps boards and hands in turn, if a hand is due or is not. Otherwise every later
    /// pair would be misread.
    pub fn is_in_step(&self, is_hand_due: bool) -> bool {
        let mut is_due = is_hand_due;
        for (run, is_stated) in self.runs() {
            for (index, item) in run.iter().enumerate() {
                let has_balls = matches!(run.get(index + 1), None | Some(Balls(_) | Doubtful(_)));
                if item.names_hand().is_some_and(|is_hand| is_hand != is_due || !has_balls) {
                    return false;
                }
                is_due ^= is_stated && matches!(item, Balls(_) | Doubtful(_));
            }
        }
        !is_hand_due || (!is_due || self.is_unfinished()) && !has_heading_word(self.text)
    }

    /// Whether anything else in it could be a case. Lone boards among arrows are a game's moves.
    pub fn could_hold_balls(&self) -> bool {
        let tells_moves = self.items.contains(&Arrow);
        self.runs().filter(|(_, is_stated)| !is_stated).any(|(run, _)| {
            match balls_of(run).count() {
                0 => false,
                1 => {
                    labels_data(run)
                        || !tells_moves && run.iter().any(|item| matches!(item, Balls(_)))
                }
                _ => true,
            }
        })
    }

    /// The stretches of labels and balls, and whether each states cases. It does if it leads the
    /// line or has a label in front, has a pair or is the whole line, and is not the start of a
    /// sentence such as "go by the rule".
    fn runs(&self) -> impl Iterator<Item = (&[Item<'a>], bool)> {
        let is_all = !self.has_prose();
        self.items.split_inclusive(Item::is_prose).enumerate().map(move |(index, run)| {
            let sure = run.iter().filter(|item| matches!(item, Balls(_))).count();
            let all = balls_of(run).count();
            let is_sentence = sure < all && matches!(run, [.., Word(_)]);
            let leads = labels_data(run) || index == 0 && !matches!(run[0], Label(_));
            (run, leads && sure > 0 && (all > 1 || is_all) && !is_sentence)
        })
    }
}

/// Whether the first balls of `run` have a label, and not that of an answer or its explanation.
fn labels_data(run: &[Item]) -> bool {
    let label = run.iter().take_while(|item| matches!(item, Label(_))).last();
    matches!(label, Some(Label(name)) if !starts_answer(name) && !starts_explanation(name))
}

fn balls_of<'a, 'b>(run: &'b [Item<'a>]) -> impl Iterator<Item = &'a str> + 'b {
    run.iter().filter_map(|item| match *item {
        Balls(text) | Doubtful(text) => Some(text),
        _ => None,
    })
}

/// The first item of `text`, and the text after it.
fn first_item(text: &str, is_assigned: bool) -> Option<(Item<'_>, &str)> {
    let first = text.chars().next()?;
    let after_first = &text[first.len_utf8()..];
    if let Some(after) = ["->", "=>", "→"].iter().find_map(|arrow| text.strip_prefix(arrow)) {
        return Some((Arrow, after));
    }
    let word_end = |text: &str| text.find(|c: char| !c.is_alphanumeric()).unwrap_or(text.len());
    let (word, after) = match first {
        '"' | '\'' if after_first[word_end(after_first)..].starts_with(first) => {
            text.split_at(word_end(after_first) + 2)
        }
        _ if first.is_alphanumeric() => text.split_at(word_end(text)),
        _ => return Some((Mark, after_first)),
    };
    let letters = word.trim_matches(['"', '\''].as_slice());
    let sign = after.trim_start_matches([' ', '\t', '*']);
    if let Some(after) = sign.strip_prefix([':', '=']).filter(|after| !after.starts_with('>')) {
        if !is_balls(word.as_bytes()) {
            return Some((Label(letters), after));
        }
    }
    let is_mostly_balls =
        2 * letters.bytes().filter(|&byte| is_balls(&[byte])).count() >= letters.len();
    let stands_out = letters != word || word.bytes().all(|byte| byte.is_ascii_uppercase());
    let item = match (is_mostly_balls, stands_out) {
        _ if word.bytes().all(|byte| byte.is_ascii_digit()) => Number,
        _ if is_assigned || is_balls(word.as_bytes()) => Balls(word),
        (true, true) => Balls(word),
        (true, false) | (false, true) => Doubtful(word),
        (false, false) => Word(word),
    };
    Some((item, after))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn titles_are_told_from_data() {
        for title in [
            "test case",
            "## Пример",
            "第1组",
            "1010 Tempter of the Bone",
            "-----",
            "Problem B",
            "By Ann",
            "\"Test\"",
            "Go by the rule",
            "Clear the board:",
            "Problem ID: 5795",
            "HDU 5795 2016 Contest 6",
            "Posted 2016-08-04 21:03",
            "Example 1 (N=2, M=2)",
            "```c",
        ] {
            assert!(Line::parse(title).is_title(), "{title}");
        }
        for data in [
            "2",
            "-1",
            "1e3",
            "2 x",
            "Input: 2",
            "T = 2",
            "Try 4 4 5",
            "S.X.",
            "WRQBBW rb",
            "rr xx",
            "yq y",
            "wrrbbx",
            "Sample Input: 2",
            "n = 2, m = 3",
            "board =",
        ] {
            assert!(!Line::parse(data).is_title(), "{data}");
        }
    }

    #[test]
    fn a_case_in_prose_is_stated_or_suspected() {
        for (text, stated, is_suspect) in [
            ("**Sample Input:** board = \"YY\", hand = `Y`", "\"YY\" Y", false),
            ("// Entrée : YY Y Sortie : 1 Entrée : B BB", "YY Y B BB", false),
            ("board = YY, hand = none", "YY none", false),
            ("- Insert 'R' so it's WRRRBBW. WRRRBBW -> WBBW.", "", false),
            ("Explanation: G -> G[G] -> GG[G] -> empty", "", false),
            ("Explanation: also try YY Y", "", true),
            ("the board YY with the hand Y", "", true),
            ("Input: YY/Y", "", true),
            ("ABC DE", "", true),
            ("Input: YY -> Y", "", true),
            ("RR*R RR*R", "", true),
            ("YY: Y", "", true),
            ("Explanation: YY, YYY, empty", "", true),
        ] {
            let line = Line::parse(text);
            let read = (line.stated_balls().join(" "), line.could_hold_balls());
            assert_eq!(read, (stated.to_string(), is_suspect), "{text}");
        }
    }
}
