//! Shares the time among the streams of inputs, until the program fails or the time is up.

use super::candidate::{Candidate, Finding};
use super::lane::Lane;
use super::reference::{Crash, SHORT_INPUT};
use super::streams::Stream;
use super::trial::{Failure, TimeAllowance, Trial};
use crate::progress;
use anyhow::Result;
use referee::process::{check_interrupt, Ending};
use referee::verdict::Verdict;
use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::ops::ControlFlow::{self, Break, Continue};
use std::time::{Duration, Instant};

/// The most that small inputs get before any large one runs.
const HEAD_START: Duration = Duration::from_millis(1500);
/// After so many repeats in a row, a stream has nothing new.
const MOST_REPEATS: usize = 200;

#[derive(Debug, Clone, Copy)]
pub struct Budget {
    pub time: Duration,
    /// Whether to stop even if some streams have not run.
    pub is_strict: bool,
}

#[derive(Default)]
pub struct Findings<'a> {
    /// A failure of any kind but a time-out.
    pub failure: Option<Finding<'a, Failure>>,
    /// The first time-out that happened again in a second run.
    pub time_out: Option<Finding<'a, Failure>>,
    pub reference_crash: Option<Finding<'a, Crash>>,
    pub coverage: Coverage,
}

/// What was tried.
#[derive(Default)]
pub struct Coverage {
    pub inputs: usize,
    pub cases: usize,
    /// The inputs other than samples whose output was judged.
    pub checked: usize,
    /// The inputs whose output could not be judged.
    pub unchecked: usize,
    pub longest: usize,
    pub longest_checked: usize,
    /// Where a time-out is from that did not repeat.
    pub lone_time_out: Option<String>,
    /// The streams that time ran out on.
    pub untried: Vec<String>,
}

pub fn search<'a>(
    trial: &mut Trial,
    streams: Vec<Stream<'a>>,
    budget: Budget,
) -> Result<Findings<'a>> {
    let mut lanes: Vec<Lane> = streams.into_iter().map(Lane::new).collect();
    let mut search = Search {
        trial,
        findings: Findings::default(),
        hasher: RandomState::new(),
        seen: HashSet::new(),
        shortest_late: usize::MAX,
    };
    let (started, bar) = (Instant::now(), progress::bar(budget.time.as_millis() as u64, "looking"));
    loop {
        check_interrupt()?;
        let (elapsed, coverage) = (started.elapsed(), &search.findings.coverage);
        bar.set_position(elapsed.as_millis() as u64);
        bar.set_message(format!("{} inputs passed", coverage.inputs));
        // A program that is known to be late gets extra time only within reason.
        let is_hopeless = search.findings.time_out.is_some()
            && (coverage.inputs == 0 || elapsed > budget.time * 4);
        let may_overrun = !budget.is_strict && !is_hopeless;
        // One large input can take seconds, and then the small ones get to catch up.
        let [small, large] = [false, true].map(|is_large| -> Duration {
            let alike = lanes.iter().filter(|lane| lane.stream.is_large == is_large);
            alike.map(|lane| lane.spent).sum()
        });
        let large_wait = small < HEAD_START.min(budget.time / 6) + large * 2 / 3;
        let open = lanes.iter_mut().filter(|lane| {
            !lane.is_exhausted && (elapsed < budget.time || may_overrun && lane.stream.min_runs > 0)
        });
        let next = open.min_by_key(|lane| (lane.stream.is_large && large_wait, lane.share_used()));
        let Some(lane) = next else { break };
        let turn = Instant::now();
        if search.take_turn(lane)?.is_break() {
            break;
        }
        lane.spent += turn.elapsed();
    }
    let untried = lanes.iter().filter(|lane| !lane.is_exhausted && lane.stream.min_runs > 0);
    search.findings.coverage.untried = untried.map(Lane::name_of_the_rest).collect();
    Ok(search.findings)
}

struct Search<'a, 'b, 'c> {
    trial: &'b mut Trial<'c>,
    findings: Findings<'a>,
    hasher: RandomState,
    seen: HashSet<u64>,
    /// The length of the shortest input on which the program ran out of time.
    shortest_late: usize,
}

impl<'a> Search<'a, '_, '_> {
    /// Runs the lane's next input.
    fn take_turn(&mut self, lane: &mut Lane<'a>) -> Result<ControlFlow<()>> {
        let Some(mut candidate) = lane.next()?.filter(|_| lane.repeats < MOST_REPEATS) else {
            lane.is_exhausted = true;
            return Ok(Continue(()));
        };
        let is_required = lane.stream.min_runs > 0;
        lane.stream.min_runs = lane.stream.min_runs.saturating_sub(1);
        let is_new =
            self.seen.insert(self.hasher.hash_one(&candidate.test.input)) || candidate.is_sample;
        lane.repeats = if is_new { 0 } else { lane.repeats + 1 };
        if !is_new {
            return Ok(Continue(()));
        }
        if self.is_beyond_the_program(candidate.test.input.len()) {
            lane.retry_in_pieces(&candidate);
            return Ok(Continue(()));
        }
        if candidate.is_sample && lane.stream.suits_reference {
            self.trial.check_reference(&candidate.test)?;
        }
        candidate.test = match self.trial.solve(candidate.test)? {
            Ok(test) => test,
            Err(evidence) => {
                let structure = candidate.structure;
                self.findings.reference_crash.get_or_insert(Finding { structure, evidence });
                // A brute force may well be written for small inputs alone, and those go on.
                lane.is_exhausted = true;
                let may_go_on = lane.stream.is_large || candidate.is_sample;
                return Ok(if may_go_on { Continue(()) } else { Break(()) });
            }
        };

        let test = &candidate.test;
        let is_hurried = lane.has_stalled && !is_required && self.findings.time_out.is_some();
        let allowance = if is_hurried { TimeAllowance::Short } else { TimeAllowance::ToTheLimit };
        let mut judgement = self.trial.judge(test, allowance)?;
        if judgement.verdict == Verdict::Unfinished(Ending::TimeLimit) {
            if !is_hurried {
                self.shortest_late = self.shortest_late.min(test.input.len());
            }
            lane.has_stalled |= candidate.cases() == 1;
            lane.retry_in_pieces(&candidate);
            if self.findings.time_out.is_some() {
                return Ok(Continue(()));
            }
            judgement = self.trial.judge(test, TimeAllowance::Doubled)?;
            if !judgement.verdict.is_failure() {
                self.shortest_late = usize::MAX;
                self.findings.coverage.lone_time_out = Some(test.origin.clone());
            }
        }
        if !judgement.verdict.is_failure() {
            self.findings.coverage.count(&candidate, &judgement.verdict);
            return Ok(Continue(()));
        }
        let evidence = Failure { test: candidate.test, judgement };
        let finding = Finding { structure: candidate.structure, evidence };
        if finding.evidence.is_time_out() {
            self.findings.time_out = Some(finding);
            return Ok(Continue(()));
        }
        self.findings.failure = Some(finding);
        Ok(Break(()))
    }

    /// Whether to skip an input of this length: the program has run out of time on one that is under
    /// half as long, and has finished none of that length. A time-out on a short input may be an
    /// endless loop, and does not count.
    fn is_beyond_the_program(&self, length: usize) -> bool {
        self.findings.coverage.longest < self.shortest_late
            && length > SHORT_INPUT.max(self.shortest_late.saturating_mul(2))
    }
}

impl Coverage {
    fn count(&mut self, candidate: &Candidate, verdict: &Verdict) {
        let length = candidate.test.input.len();
        (self.inputs, self.cases) = (self.inputs + 1, self.cases + candidate.cases());
        self.longest = self.longest.max(length);
        if *verdict == Verdict::Unchecked {
            self.unchecked += 1;
        } else if !candidate.is_sample {
            self.checked += 1;
            self.longest_checked = self.longest_checked.max(length);
        }
    }
}
