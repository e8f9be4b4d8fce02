//! Reads a format's lines and names. Its words are Rust's, so syn splits them; its lines are its own.

use super::expression::Expression;
use super::items::{self, Group, Item, Line, List, OneOf};
use super::scope::{Length, Site, SiteId, SizeRole};
use super::sum::{Repeat, Sum, SumId};
use super::Format;
use anyhow::{anyhow, ensure};
use proc_macro2::{Delimiter, Ident, TokenStream, TokenTree};
use referee::settings::Passage;
use syn::ext::IdentExt;
use syn::parse::{ParseStream, Parser as _};
use syn::{Error, LitStr, Result, Token};

/// Brackets and signs nest the parser's calls.
const MOST_SIGNS: usize = 500;
/// A larger bound is no count of things, as a solution could not hold that many.
const LARGEST_COUNT: i128 = 10_000_000;

impl Format {
    pub fn parse(Passage { text, file, first_line }: &Passage) -> anyhow::Result<Self> {
        // Slashes also start comments, so they are counted by themselves.
        let signs = text.matches(['(', '[', '{', '+', '-', '*']).count();
        let more_signs = text.replace("//", "").matches(['/', '^']).count();
        ensure!(
            signs.max(more_signs) <= MOST_SIGNS,
            "{}: the format is far too long",
            file.display()
        );
        let mut parser = Parser { first_line: *first_line, line: 1, ..Parser::default() };
        let tokens = text.parse::<TokenStream>().map_err(|error| {
            Error::new(
                error.span(),
                "expected brackets in pairs, text in straight double quotes, and signs in ASCII",
            )
        });
        let root =
            tokens.and_then(|tokens| parser.block(tokens, Names::Shared)).map_err(|error| {
                // An error at the end of a line has no place of its own.
                let line = error.span().start().line.max(parser.line);
                let written = text.lines().nth(line - 1).unwrap_or_default().trim();
                let error = error.to_string().replace("end of input", "end");
                anyhow!(
                    "{}, line {}: {error}, in {written:?}",
                    file.display(),
                    first_line + line - 1
                )
            })?;
        let divisions =
            (*first_line..).zip(text.lines()).filter(|(_, line)| divides_as_in_python(line));
        let divisions =
            divisions.map(|(line, _)| (line, "`//` starts a comment; to divide, write `/`"));
        let warnings = parser.warnings.into_iter().chain(divisions);
        let warnings =
            warnings.map(|(line, it)| format!("{}, line {line}: {it}", file.display())).collect();
        Ok(Self { file: file.clone(), root, sites: parser.sites, sums: parser.sums, warnings })
    }
}

/// Whether a comment starts like the rest of `n // 2`.
fn divides_as_in_python(line: &str) -> bool {
    let Some((code, comment)) = line.split_once("//") else { return false };
    let rest = comment.trim().trim_start_matches(|sign: char| sign.is_ascii_digit());
    !code.trim().is_empty()
        && rest.len() < comment.trim().len()
        && rest.trim_start().chars().next().is_none_or(|next| ",+-".contains(next))
}

#[derive(Default)]
pub struct Parser {
    first_line: usize,
    /// The line that is being read, counted within the format.
    line: usize,
    pub sites: Vec<Site>,
    pub sums: Vec<Sum>,
    /// The `repeat` whose own lines are being read, and the sums among them.
    pub repeat: Option<Repeat>,
    pub own_sums: Vec<SumId>,
    /// The names so far, less those of a block that has ended.
    visible: Vec<(Ident, Meaning)>,
    warnings: Vec<(usize, &'static str)>,
}

/// What a name can be used for.
pub enum Meaning {
    Number(SiteId),
    /// With its length.
    String(Expression),
    Nothing,
}

/// Whether a line of a block sees the names of the lines before it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Names {
    Shared,
    OwnToEachLine,
}

impl Parser {
    /// In the format's file.
    pub fn line(&self) -> usize {
        self.first_line + self.line - 1
    }

    pub fn warn(&mut self, warning: &'static str) {
        self.warnings.push((self.line(), warning));
    }

    pub fn meaning_of(&self, name: &Ident) -> Option<&Meaning> {
        self.visible.iter().rfind(|(known, _)| known == name).map(|(_, meaning)| meaning)
    }

    /// The lines in braces that end this line, with the sums among them.
    pub fn body(
        &mut self,
        input: ParseStream,
        repeat: Option<Repeat>,
        names: Names,
    ) -> Result<(Group, Vec<SumId>)> {
        let body;
        syn::braced!(body in input);
        if !input.is_empty() {
            return Err(input.error("expected the end of the line"));
        }
        let outer =
            (std::mem::replace(&mut self.repeat, repeat), std::mem::take(&mut self.own_sums));
        let lines = self.block(body.parse()?, names)?;
        self.repeat = outer.0;
        Ok((lines, std::mem::replace(&mut self.own_sums, outer.1)))
    }

    fn block(&mut self, tokens: TokenStream, names: Names) -> Result<Group> {
        let mut lines: Vec<Vec<TokenTree>> = Vec::new();
        let mut last_line = 0;
        for token in tokens {
            let is_body =
                matches!(&token, TokenTree::Group(group) if group.delimiter() == Delimiter::Brace);
            let is_on_new_line = token.span().start().line > last_line;
            last_line = token.span().end().line;
            match lines.last_mut() {
                Some(line) if is_body || !is_on_new_line => line.push(token),
                _ => lines.push(vec![token]),
            }
        }
        let (outer_names, mut items) = (self.visible.len(), Vec::new());
        for tokens in lines {
            self.line = tokens[0].span().start().line;
            items.extend(
                (|input: ParseStream| self.one_line(input)).parse2(tokens.into_iter().collect())?,
            );
            if names == Names::OwnToEachLine {
                self.visible.truncate(outer_names);
            }
        }
        self.visible.truncate(outer_names);
        if items.is_empty() {
            let message = "expected at least one line, such as `n: 1..=100`";
            return Err(Error::new(proc_macro2::Span::call_site(), message));
        }
        Ok(Group(items))
    }

    /// `None` for a line that has only sums.
    fn one_line(&mut self, input: ParseStream) -> Result<Option<Box<dyn Item>>> {
        if eat_keyword(input, "repeat") {
            return Ok(Some(Box::new(List::parse_repeat(self, input)?)));
        }
        if eat_keyword(input, "one") {
            return Ok(Some(Box::new(OneOf::parse(self, input)?)));
        }
        let fields: Vec<_> = self.separated(input, Self::field)?.into_iter().flatten().collect();
        Ok((!fields.is_empty())
            .then(|| Box::new(Line::new(Box::new(Group(fields)), self.line())) as _))
    }

    /// One or more parts, with commas between them, up to the end of `input`.
    pub fn separated<T>(
        &mut self,
        input: ParseStream,
        part: fn(&mut Self, ParseStream) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut parts = vec![part(self, input)?];
        while !input.is_empty() {
            expect::<Token![,]>(input, "an operator, a comma or the end")?;
            if !input.is_empty() {
                parts.push(part(self, input)?);
            }
        }
        Ok(parts)
    }

    fn field(&mut self, input: ParseStream) -> Result<Option<Box<dyn Item>>> {
        if input.peek(LitStr) {
            return items::parse(self, input).map(Some);
        }
        if eat_keyword(input, "sum") {
            return self.sum(input).map(|()| None);
        }
        if !input.peek(Ident::peek_any) || !input.peek2(Token![:]) {
            return Err(input.error(
                "expected `NAME: ...`, quoted text, `repeat COUNT { ... }`, `one of { ... }` or `sum ... <= LIMIT`",
            ));
        }
        let (name, _) = (Ident::parse_any(input)?, input.parse::<Token![:]>()?);
        let item = items::parse(self, input)?;
        let meaning = item.meaning();
        match &meaning {
            Meaning::Number(site) => self.sites[*site].name = Some(name.to_string()),
            Meaning::String(Expression::Name(site)) => {
                _ = self.sites[*site].name.get_or_insert(format!("len({name})"))
            }
            _ => {}
        }
        self.visible.push((name, meaning));
        Ok(Some(item))
    }

    pub fn length(&mut self, input: ParseStream, least: i128) -> Result<Length> {
        let count = self.expression(input)?;
        self.bounds(&count, input)?;
        self.promote(&count, SizeRole::Length);
        Ok(Length { count, least, line: self.line() })
    }

    pub fn new_site(&mut self) -> SiteId {
        self.sites.push(Site::default());
        self.sites.len() - 1
    }

    pub fn is_countable(&self, site: SiteId) -> bool {
        self.sites[site].bounds.1 <= LARGEST_COUNT
    }

    /// A size can only be small if the names in its lower bound are small too.
    pub fn promote(&mut self, expression: &Expression, role: SizeRole) {
        let mut pending: Vec<_> = expression.names().into_iter().map(|name| (name, role)).collect();
        while let Some((site, role)) = pending.pop() {
            let site = &mut self.sites[site];
            if site.role < role {
                site.role = role;
                let floor = site.range.iter().flat_map(|range| range.low.names());
                pending.extend(floor.map(|name| (name, SizeRole::Bound)));
            }
        }
    }
}

pub fn expect<T: syn::parse::Parse>(input: ParseStream, what: &str) -> Result<T> {
    let error = input.error(format!("expected {what}"));
    input.parse().or(Err(error))
}

/// Returns `parsed` if nothing follows it in its brackets.
pub fn expect_end<T>(parsed: T, input: ParseStream) -> Result<T> {
    match input.is_empty() {
        true => Ok(parsed),
        false => Err(input.error("expected an operator or the closing bracket")),
    }
}

/// No word is reserved: before a colon, it is a name.
pub fn eat_keyword(input: ParseStream, word: &str) -> bool {
    input.cursor().ident().is_some_and(|(found, _)| found == word)
        && !input.peek2(Token![:])
        && Ident::parse_any(input).is_ok()
}

pub fn eat_sign(input: ParseStream, signs: &str) -> Option<char> {
    let sign = input.cursor().punct()?.0.as_char();
    (signs.contains(sign) && input.parse::<TokenTree>().is_ok()).then_some(sign)
}
