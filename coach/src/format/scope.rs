//! The places where a format chooses values, and their values during a walk through it.

use super::expression::{Expression, UNDEFINED};
use super::sum::{Spending, SumId};
use super::Format;
use itertools::Itertools;
use std::ops::RangeInclusive;

/// The number of a place in the format where values are chosen. A name stands for one.
/// They are numbered in the order in which they come up.
pub type SiteId = usize;

#[derive(Default)]
pub struct Site {
    pub name: Option<String>,
    /// A number's. Letters and vertices have none.
    pub range: Option<Range>,
    /// No value lies outside these, whatever the earlier ones are.
    pub bounds: (i128, i128),
    pub role: SizeRole,
    /// Whether it is the number of a graph's vertices.
    pub counts_vertices: bool,
    /// If it is the number of a graph's edges, that of its vertices.
    pub counts_edges_on: Option<Expression>,
    /// The sums that its value bears on.
    pub sums: Vec<SumId>,
}

/// What a number means for the size of an input.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum SizeRole {
    #[default]
    Value,
    /// It bounds other numbers, as the number of vertices does in a list of edges.
    Bound,
    Length,
    /// It counts a `repeat` whose body has long lists of its own.
    Cases,
}

#[derive(Clone)]
pub struct Range {
    pub low: Expression,
    pub high: Expression,
    pub line: usize,
}

#[derive(Clone)]
pub struct Length {
    pub count: Expression,
    pub least: i128,
    pub line: usize,
}

/// A rule of the format that cannot be met, or that an input breaks.
#[derive(Debug)]
pub struct Violation {
    /// In the format's file.
    pub line: usize,
    pub expected: String,
}

/// The latest value of every site.
pub struct Bindings<'a> {
    pub format: &'a Format,
    pub values: Vec<i128>,
    /// For each sum.
    pub spending: Vec<Spending>,
}

impl Format {
    pub(super) fn describe(&self, Violation { line, expected }: &Violation) -> String {
        format!("{}, line {line}: expected {expected}", self.file.display())
    }
}

impl<'a> Bindings<'a> {
    pub fn new(format: &'a Format) -> Self {
        let spending = vec![Spending::default(); format.sums.len()];
        Self { format, values: vec![0; format.sites.len()], spending }
    }

    pub fn value(&self, expression: &Expression, line: usize) -> Result<i128, Violation> {
        expression
            .value(&self.values)
            .ok_or_else(|| self.violation(line, &[expression], UNDEFINED.into()))
    }

    pub fn range(
        &self,
        Range { low, high, line }: &Range,
    ) -> Result<RangeInclusive<i128>, Violation> {
        let range = self.value(low, *line)?..=self.value(high, *line)?;
        match range.is_empty() {
            true => Err(self.violation(
                *line,
                &[low, high],
                format!("a range that is not empty, found {range:?}"),
            )),
            false => Ok(range),
        }
    }

    pub fn length(&self, Length { count, least, line }: &Length) -> Result<usize, Violation> {
        match self.value(count, *line)? {
            value if value < *least => Err(self.violation(
                *line,
                &[count],
                format!("a length of at least {least}, found {value}"),
            )),
            value => Ok(value.try_into().unwrap_or(usize::MAX)),
        }
    }

    /// With the values of the names in `parts`, which led there.
    pub fn violation(&self, line: usize, parts: &[&Expression], expected: String) -> Violation {
        self.violation_by(line, parts.iter().flat_map(|part| part.names()), expected)
    }

    pub fn violation_by(
        &self,
        line: usize,
        sites: impl IntoIterator<Item = SiteId>,
        expected: String,
    ) -> Violation {
        let mut named = sites.into_iter().unique().filter_map(|site| {
            Some(format!("{} = {}", self.format.sites[site].name.as_ref()?, self.values[site]))
        });
        let when = Some(named.join(" and ")).filter(|names| !names.is_empty());
        Violation {
            line,
            expected: expected + &when.map_or(String::new(), |names| format!(" when {names}")),
        }
    }
}
