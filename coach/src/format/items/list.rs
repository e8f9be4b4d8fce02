//! `[ITEM; LENGTH]` and `repeat COUNT { ... }`: one item, many times.

use super::arrangement::{Arrangement, Seen};
use super::{Item, Line, Ordered};
use crate::format::draft::Choice;
use crate::format::draw::{ensure_room, Drawing, Stop};
use crate::format::fit::Fitting;
use crate::format::parse::{expect, expect_end, Names, Parser};
use crate::format::print::Page;
use crate::format::read::Reading;
use crate::format::scope::{Length, Site, SizeRole, Violation};
use crate::format::sum::{Repeat, SumId};
use syn::{bracketed, parse::ParseStream, Token};

/// Many lists of this length make one large case, as the rows of a graph's neighbours do.
const SHORT_LIST: i128 = 20;

pub struct List {
    item: Box<dyn Item>,
    pub length: Length,
    arrangement: Arrangement,
    /// The limits over its rounds, if it is a `repeat`.
    sums: Vec<SumId>,
}

impl List {
    pub fn new(item: Box<dyn Item>, length: Length) -> Self {
        Self { item, length, arrangement: Arrangement::default(), sums: Vec::new() }
    }

    pub fn parse_array(
        parser: &mut Parser,
        input: ParseStream,
        arrangement: Arrangement,
    ) -> syn::Result<Self> {
        let inner;
        bracketed!(inner in input);
        let item = super::parse(parser, &inner)?;
        if arrangement != Arrangement::default() && item.as_ordered().is_none() {
            return Err(inner.error(
                "expected numbers, tuples or strings, as nothing else can be distinct or sorted",
            ));
        }
        let item = if item.is_single() { item } else { Box::new(Line::new(item, parser.line())) };
        expect::<Token![;]>(&inner, "`;` and a length")?;
        let length = expect_end(parser.length(&inner, 0)?, &inner)?;
        Ok(Self { arrangement, ..Self::new(item, length) })
    }

    /// What follows the word `repeat`.
    pub fn parse_repeat(parser: &mut Parser, input: ParseStream) -> syn::Result<Self> {
        let (length, first_site) = (parser.length(input, 0)?, parser.sites.len());
        let repeat = Repeat { rounds: length.count.clone(), first_site };
        let (lines, sums) = parser.body(input, Some(repeat), Names::Shared)?;
        let is_long = |site: &Site| site.role >= SizeRole::Length && site.bounds.1 > SHORT_LIST;
        if parser.sites[first_site..].iter().any(is_long) {
            parser.promote(&length.count, SizeRole::Cases);
        }
        Ok(Self { sums, ..Self::new(Box::new(lines), length) })
    }

    fn arranged(&self) -> Option<&dyn Ordered> {
        (self.arrangement != Arrangement::default()).then(|| self.item.as_ordered())?
    }
}

impl Item for List {
    fn draw(&self, drawing: &mut Drawing) -> Result<Choice, Stop> {
        let is_cases = self.item.is_case(drawing.scope.format) || !self.sums.is_empty();
        let (length, before) = (drawing.scope.length(&self.length)?, drawing.bytes);
        ensure_room(length)?;
        drawing.scope.start_rounds(&self.sums, length)?;
        let (whole_size, mut items) = (drawing.size, Vec::new());
        drawing.size = drawing.size_under(&self.sums, length);
        for count in 1..=length {
            if is_cases {
                drawing.start_case();
            }
            items.push(self.item.draw(drawing)?);
            drawing.scope.end_round(&self.sums)?;
            // Giving up on a forecast saves drawing 16 MB in vain. No item is free.
            drawing.bytes = drawing.bytes.max(before + count);
            let forecast = before + ((drawing.bytes - before) / count).saturating_mul(length);
            // Under a sum, a large round leaves little for the others.
            ensure_room(if self.sums.is_empty() { forecast } else { drawing.bytes })?;
        }
        drawing.size = whole_size;
        if !is_cases {
            drawing.order().apply(&mut items, &mut drawing.random);
        }
        if let Some(range) = self.item.values(&drawing.scope).filter(|_| !items.is_empty()) {
            drawing.copy_from_previous(&mut items, range);
        }
        if let Some(item) = self.arranged() {
            self.arrangement.impose(&mut items, item, &self.length, &drawing.scope)?;
            // Moving values apart has spoilt their order, and left the late ones in runs.
            if !self.arrangement.is_sorted {
                drawing.random.shuffle(&mut items);
                drawing.order().without_copies().apply(&mut items, &mut drawing.random);
            }
        }
        Ok(Choice::List(items))
    }

    fn read(&self, reading: &mut Reading) -> Result<Choice, Violation> {
        let length = reading.length(&self.length)?;
        reading.scope.start_rounds(&self.sums, length)?;
        let (mut items, mut seen) = (Vec::new(), Seen::default());
        for _ in 0..length {
            let choice = self.item.read(reading)?;
            reading.scope.end_round(&self.sums)?;
            if let Some(item) = self.arranged() {
                self.arrangement.check(
                    item.key(&choice),
                    items.len() + 1,
                    &mut seen,
                    self.length.line,
                )?;
            }
            items.push(choice);
        }
        Ok(Choice::List(items))
    }

    fn fit(&self, old: &Choice, fitting: &mut Fitting) -> Option<Choice> {
        let kept = fitting.kept(old.parts().len(), &self.length)?;
        fitting.scope.start_rounds(&self.sums, kept.len()).ok()?;
        let mut items = Vec::with_capacity(kept.len());
        for at in kept {
            items.push(self.item.fit(old.part(at), fitting)?);
            fitting.scope.end_round(&self.sums).ok()?;
        }
        if let Some(item) = self.arranged() {
            self.arrangement.impose(&mut items, item, &self.length, &fitting.scope).ok()?;
        }
        Some(Choice::List(items))
    }

    fn print(&self, choice: &Choice, page: &mut Page) {
        choice.parts().iter().for_each(|part| self.item.print(part, page));
    }

    fn has_lines(&self) -> bool {
        self.item.has_lines()
    }
}
