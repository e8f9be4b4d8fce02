//! `sum AMOUNT <= LIMIT`: a limit over all rounds of a `repeat`.
//!
//! A number is chosen with a look ahead: the numbers that are still to come must fit at their least.

use super::expression::Expression;
use super::parse::{expect, Parser};
use super::scope::{Bindings, SiteId, SizeRole, Violation};
use itertools::{chain, iproduct, Itertools};
use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use syn::{parse::ParseStream, Token};

pub type SumId = usize;

pub struct Sum {
    amount: Expression,
    limit: Expression,
    repeat: Repeat,
    /// All that its expressions depend on, through any number of bounds, in order.
    sites: Vec<SiteId>,
    /// The numbers that count its rounds, and that the rounds themselves do not depend on.
    counters: Vec<SiteId>,
    line: usize,
}

/// The `repeat` that a sum stands in.
#[derive(Clone)]
pub struct Repeat {
    pub rounds: Expression,
    /// Earlier sites are outside it.
    pub first_site: SiteId,
}

/// How far a sum has come.
#[derive(Default, Clone, Copy)]
pub struct Spending {
    limit: i128,
    spent: i128,
    /// The least that a round takes, and how many follow the current one.
    least: i128,
    rounds_left: i128,
}

impl Parser {
    /// What follows the word `sum`.
    pub fn sum(&mut self, input: ParseStream) -> syn::Result<()> {
        let repeat = self
            .repeat
            .clone()
            .ok_or_else(|| input.error("expected a `sum` to stand directly in a `repeat`"))?;
        let amount = self.expression(input)?;
        expect::<Token![<=]>(input, "`<=` and a limit")?;
        let limit = self.expression(input)?;
        self.bounds(&amount, input).and(self.bounds(&limit, input))?;
        if limit.names().iter().any(|&name| name >= repeat.first_site) {
            return Err(input.error("expected a limit that is the same in every round"));
        }
        for name in amount.names().into_iter().filter(|&name| name >= repeat.first_site) {
            if self.falls(&amount, name) {
                let name = self.sites[name].name.as_deref().unwrap_or("a name");
                return Err(
                    input.error(format!("expected a sum that never falls as `{name}` grows"))
                );
            }
            if self.is_countable(name) {
                self.promote(&Expression::Name(name), SizeRole::Length);
            }
        }
        let sites = self.depended_on(chain!(amount.names(), limit.names(), repeat.rounds.names()));
        sites.iter().for_each(|&site| self.sites[site].sums.push(self.sums.len()));
        let in_rounds = self.depended_on(amount.names());
        let counters =
            repeat.rounds.names().into_iter().filter(|it| !in_rounds.contains(it)).collect();
        self.own_sums.push(self.sums.len());
        self.sums.push(Sum { amount, limit, repeat, sites, counters, line: self.line() });
        Ok(())
    }

    /// Tries a few values of `name`, with the other names all at their least or all at their most.
    fn falls(&self, amount: &Expression, name: SiteId) -> bool {
        let (low, high) = self.sites[name].bounds;
        let tried = [low, low + 1, low + 2, low + (high - low) / 2, high - 1, high];
        let steps =
            tried.into_iter().filter(|it| (low..=high).contains(it)).sorted().tuple_windows();
        iproduct!([false, true], steps.collect_vec()).any(|(at_most, (less, more))| {
            let ends =
                self.sites.iter().map(|site| if at_most { site.bounds.1 } else { site.bounds.0 });
            let mut values = ends.collect_vec();
            let [before, after] = [less, more].map(|value| {
                values[name] = value;
                amount.value(&values)
            });
            before.zip(after).is_some_and(|(before, after)| after < before)
        })
    }

    fn depended_on(&self, names: impl IntoIterator<Item = SiteId>) -> Vec<SiteId> {
        let (mut found, mut pending) = (BTreeSet::new(), names.into_iter().collect_vec());
        while let Some(site) = pending.pop() {
            if let Some(range) = self.sites[site].range.as_ref().filter(|_| found.insert(site)) {
                pending.extend(chain!(range.low.names(), range.high.names()));
            }
        }
        found.into_iter().collect()
    }
}

impl Bindings<'_> {
    /// Sets `site` to the value of `range` nearest to `wanted` with which every sum can be kept.
    pub fn choose(&mut self, site: SiteId, range: &RangeInclusive<i128>, wanted: i128) -> i128 {
        let mut value = wanted.clamp(*range.start(), *range.end());
        for &sum in &self.format.sites[site].sums {
            let mut fits = |value: i128| self.can_keep(sum, site, value).unwrap_or(true);
            if !fits(value) {
                let end = [*range.start(), *range.end()].into_iter().find(|&end| fits(end));
                value = end.map_or(value, |end| last_that(fits, end, value));
            }
        }
        self.values[site] = value;
        value
    }

    fn can_keep(&mut self, id: SumId, site: SiteId, value: i128) -> Option<bool> {
        let sum = &self.format.sums[id];
        self.values[site] = value;
        let amount = self.foreseen(sum, &sum.amount, site + 1, i128::MIN)?;
        if site >= sum.repeat.first_site {
            let Spending { limit, spent, least, rounds_left } = self.spending[id];
            return Some(
                spent.saturating_add(amount).saturating_add(least.saturating_mul(rounds_left))
                    <= limit,
            );
        }
        let total = amount.saturating_mul(sum.repeat.rounds.value(&self.values)?);
        Some(total <= self.foreseen(sum, &sum.limit, site + 1, i128::MAX)?)
    }

    /// The value of `expression`, if the sum's sites from `next` on come as near to `aim` as they may.
    fn foreseen(
        &mut self,
        sum: &Sum,
        expression: &Expression,
        next: SiteId,
        aim: i128,
    ) -> Option<i128> {
        for &site in sum.sites.iter().filter(|&&site| site >= next) {
            let range = self.format.sites[site].range.as_ref()?;
            self.values[site] =
                aim.min(range.high.value(&self.values)?).max(range.low.value(&self.values)?);
        }
        expression.value(&self.values)
    }

    /// If `site` counts the rounds of sums, how many rounds fit in which every size is `size`.
    pub fn full_rounds(&mut self, site: SiteId, size: usize) -> Option<usize> {
        let sums = self.format.sites[site].sums.iter().map(|&id| &self.format.sums[id]);
        let rounds = sums.filter(|sum| sum.counters.contains(&site)).filter_map(|sum| {
            let amount = self.foreseen(sum, &sum.amount, site, size as i128)?;
            Some(sum.limit.value(&self.values)? / amount.max(1))
        });
        Some(rounds.min()?.max(1).try_into().unwrap_or(usize::MAX))
    }

    /// The largest size, up to `most`, that every number can have in every round.
    pub fn even_share(&mut self, sums: &[SumId], rounds: usize, most: usize) -> usize {
        let fits = |size: i128| {
            sums.iter().all(|&id| {
                let sum = &self.format.sums[id];
                let amount = self.foreseen(sum, &sum.amount, sum.repeat.first_site, size);
                amount.is_none_or(|amount| {
                    amount.saturating_mul(rounds as i128) <= self.spending[id].limit
                })
            })
        };
        last_that(fits, 1, most as i128 + 1) as usize
    }

    pub fn start_rounds(&mut self, sums: &[SumId], rounds: usize) -> Result<(), Violation> {
        for &id in sums {
            let sum = &self.format.sums[id];
            let limit = self.value(&sum.limit, sum.line)?;
            let least =
                self.foreseen(sum, &sum.amount, sum.repeat.first_site, i128::MIN).unwrap_or(0);
            self.spending[id] =
                Spending { limit, spent: 0, least, rounds_left: rounds as i128 - 1 };
        }
        Ok(())
    }

    pub fn end_round(&mut self, sums: &[SumId]) -> Result<(), Violation> {
        for &id in sums {
            let sum = &self.format.sums[id];
            let amount = self.value(&sum.amount, sum.line)?;
            let spending = &mut self.spending[id];
            (spending.spent, spending.rounds_left) =
                (spending.spent.saturating_add(amount), spending.rounds_left - 1);
            let Spending { limit, spent, least, rounds_left } = *spending;
            // Later rounds may yet bring it down, if they can be negative.
            if spent > limit && (least >= 0 || rounds_left < 0) {
                let parts = [&sum.repeat.rounds, &sum.amount, &sum.limit];
                return Err(self.violation(
                    sum.line,
                    &parts,
                    format!("a sum of at most {limit}, found {spent}"),
                ));
            }
        }
        Ok(())
    }
}

/// On the way from `good` to `bad`, the last value that `fits`. It is mostly near `good`, so the
/// steps start small.
fn last_that(mut fits: impl FnMut(i128) -> bool, mut good: i128, mut bad: i128) -> i128 {
    let mut step: i128 = 1;
    while (bad - good).abs() > 1 {
        let next = good + (bad - good).signum() * step.min((bad - good).abs() / 2);
        *(if fits(next) { &mut good } else { &mut bad }) = next;
        step = step.saturating_mul(4);
    }
    good
}
