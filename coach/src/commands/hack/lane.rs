//! A stream of inputs while a search runs.

use super::candidate::{Candidate, Structure};
use super::streams::Stream;
use anyhow::Result;
use std::{collections::VecDeque, time::Duration};

/// An input that timed out is split into up to this many. Each time-out costs a whole time limit,
/// so one split into many pieces is quicker than several splits into few.
const MOST_PIECES: usize = 40;

pub struct Lane<'a> {
    pub stream: Stream<'a>,
    pub spent: Duration,
    pub is_exhausted: bool,
    /// Whether the program has run out of time on one of its inputs that cannot be split.
    pub has_stalled: bool,
    /// How many of its latest inputs had been seen before.
    pub repeats: usize,
    /// The most cases that one input may have. It is lowered when the program runs out of time.
    most_cases: usize,
    /// The rest of an input that was split.
    pieces: VecDeque<Candidate<'a>>,
}

impl<'a> Lane<'a> {
    pub fn new(stream: Stream<'a>) -> Self {
        let (spent, pieces) = (Duration::ZERO, VecDeque::new());
        Self {
            stream,
            spent,
            is_exhausted: false,
            has_stalled: false,
            repeats: 0,
            most_cases: usize::MAX,
            pieces,
        }
    }

    pub fn share_used(&self) -> Duration {
        self.spent / self.stream.weight
    }

    /// What is left, for saying that it was not tried.
    pub fn name_of_the_rest(&self) -> String {
        format!("{}{}", self.stream.name, if self.spent.is_zero() { "" } else { " (in part)" })
    }

    pub fn next(&mut self) -> Result<Option<Candidate<'a>>> {
        if self.pieces.is_empty() {
            let Some(candidate) = self.stream.candidates.next().transpose()? else {
                return Ok(None);
            };
            if candidate.cases() <= self.most_cases {
                return Ok(Some(candidate));
            }
            self.queue_pieces(&candidate);
        }
        Ok(self.pieces.pop_front())
    }

    /// A wrong answer may hide among cases that are only too many for one run.
    pub fn retry_in_pieces(&mut self, candidate: &Candidate<'a>) {
        if candidate.cases() > 1 {
            self.most_cases = candidate.cases().div_ceil(MOST_PIECES);
            self.queue_pieces(candidate);
            if self.stream.is_sample {
                self.stream.min_runs = self.pieces.len();
            }
        }
    }

    /// The shortest come first, as the likeliest to be finished.
    fn queue_pieces(&mut self, candidate: &Candidate<'a>) {
        let Structure::Cases(cases) = &candidate.structure else { return };
        let mut pieces = cases.split(self.most_cases);
        pieces.sort_by_cached_key(|piece| piece.text().len());
        let origin = &candidate.test.origin;
        self.pieces.extend(pieces.into_iter().map(|piece| Candidate::of_cases(piece, origin)));
    }
}
