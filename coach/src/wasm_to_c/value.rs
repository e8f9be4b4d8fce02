//! A value on the operand stack: a C expression that has not been evaluated yet.

use anyhow::{bail, Result};
use itertools::Itertools;
use std::{collections::BTreeSet, fmt};
use wasmparser::{Operator, ValType};

/// How the commonest places start, and the runtime's macros for them.
const SHORTHAND: [(&str, &str); 4] =
    [("A(a+", "E("), ("B(a+", "N("), ("A(b+", "O("), ("A(d+", "T(")];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    I32,
    I64,
    F32,
    F64,
    V128,
}

impl Kind {
    pub const ALL: [Self; 5] = [Self::I32, Self::I64, Self::F32, Self::F64, Self::V128];

    pub fn of(wasm: ValType) -> Result<Self> {
        Ok(match wasm {
            ValType::I32 => Self::I32,
            ValType::I64 => Self::I64,
            ValType::F32 => Self::F32,
            ValType::F64 => Self::F64,
            ValType::V128 => Self::V128,
            other => bail!("cannot translate the type {other}"),
        })
    }

    /// The runtime's name for the C type. The integers are unsigned.
    pub fn name(self) -> &'static str {
        ["I", "L", "F", "D", "W"][self as usize]
    }

    pub fn bits(self) -> i64 {
        [32, 64, 32, 64, 128][self as usize]
    }
}

/// How tightly an expression binds in C, loosest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Binding {
    Choice,
    Or,
    Xor,
    And,
    Equality,
    Order,
    Shift,
    Sum,
    Product,
    Prefix,
    Atom,
}

/// What an expression depends on. It must be evaluated before any of that changes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    Local(u32),
    /// Memory and the globals.
    State,
}

#[derive(Debug, Clone)]
pub struct Value {
    text: String,
    binding: Binding,
    pub kind: Kind,
    /// False if C sees an `int`, such as a small literal or a comparison. That converts to the
    /// right value, but arithmetic on two of them could overflow.
    is_exact: bool,
    pub sources: BTreeSet<Origin>,
}

impl fmt::Display for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.text)
    }
}

impl Value {
    pub fn variable(name: String, kind: Kind, source: Option<Origin>) -> Self {
        Self {
            text: name,
            binding: Binding::Atom,
            kind,
            is_exact: true,
            sources: source.into_iter().collect(),
        }
    }

    pub fn constant(operator: &Operator) -> Option<Self> {
        let exact = |text: String, kind| Self::variable(text, kind, None);
        Some(match *operator {
            Operator::I32Const { value: i32::MIN } => exact("2147483648u".into(), Kind::I32),
            Operator::I32Const { value } => Self::small(value.into(), Kind::I32),
            Operator::I64Const { value } if value.unsigned_abs() < 1 << 31 => {
                Self::small(value, Kind::I64)
            }
            Operator::I64Const { value } => exact(format!("{value:#x}ULL"), Kind::I64),
            Operator::F32Const { value } => exact(format!("IF({}u)", value.bits()), Kind::F32),
            Operator::F64Const { value } => exact(format!("LD({:#x}ULL)", value.bits()), Kind::F64),
            Operator::V128Const { value } => {
                let [low, high] = [0, 64].map(|shift| (value.i128() >> shift) as i64);
                let half = |value| Self::constant(&Operator::I64Const { value });
                match low == high {
                    true => Self::call("Splat64", vec![half(low)?], Kind::V128),
                    false => Self::call("Pair", vec![half(low)?, half(high)?], Kind::V128),
                }
            }
            _ => return None,
        })
    }

    pub fn small(value: i64, kind: Kind) -> Self {
        let binding = if value < 0 { Binding::Prefix } else { Binding::Atom };
        Self { binding, ..Self::variable(value.to_string(), kind, None).typed_int() }
    }

    pub fn as_small(&self) -> Option<i64> {
        self.text.parse().ok()
    }

    /// Notes that C sees this as an `int`.
    pub fn typed_int(self) -> Self {
        Self { is_exact: false, ..self }
    }

    /// The text, in parentheses unless it binds at least as tightly as `needed`.
    pub fn operand(&self, needed: Binding) -> String {
        if self.binding < needed {
            format!("({self})")
        } else {
            self.text.clone()
        }
    }

    pub fn prefixed(self, prefix: &str, kind: Kind) -> Self {
        let text = glue(prefix, &self.operand(Binding::Prefix));
        Self { text, binding: Binding::Prefix, kind, is_exact: true, ..self }
    }

    pub fn cast(self, kind: Kind) -> Self {
        self.prefixed(&format!("({})", kind.name()), kind)
    }

    pub fn exact(self) -> Self {
        let kind = self.kind;
        if self.is_exact {
            self
        } else {
            self.cast(kind)
        }
    }

    /// As a signed operand. The result must be compared or cast, not used as it is.
    pub fn signed(self) -> Self {
        let kind = self.kind;
        if self.is_exact {
            self.prefixed(if kind == Kind::I32 { "(int)" } else { "(S)" }, kind)
        } else {
            self
        }
    }

    /// `self operator other`, with no conversion of either.
    pub fn join(mut self, operator: &str, binding: Binding, other: Self) -> Self {
        let right = if other.binding <= binding { format!("({other})") } else { other.text };
        self.sources.extend(other.sources);
        let text = self.operand(binding) + &glue(operator, &right);
        Self { text, binding, is_exact: self.is_exact || other.is_exact, ..self }
    }

    /// `self operator other` in the unsigned type. One exact operand converts the other.
    pub fn arithmetic(self, operator: &str, binding: Binding, other: Self) -> Self {
        let left = if other.is_exact { self } else { self.exact() };
        left.join(operator, binding, other)
    }

    pub fn call(function: &str, arguments: Vec<Self>, kind: Kind) -> Self {
        let call =
            Self::variable(format!("{function}({})", arguments.iter().join(",")), kind, None);
        Self {
            sources: arguments.into_iter().flat_map(|argument| argument.sources).collect(),
            ..call
        }
    }

    pub fn choice(condition: Self, yes: Self, no: Self) -> Self {
        let text = format!("{}?{yes}:{no}", condition.operand(Binding::Or));
        let (kind, is_exact) = (yes.kind, yes.is_exact || no.is_exact);
        let sources = [condition, yes, no].into_iter().flat_map(|part| part.sources).collect();
        Self { text, binding: Binding::Choice, kind, is_exact, sources }
    }

    /// The place in memory at this address plus `offset`, seen through the macro `view`.
    pub fn place(self, view: &str, offset: u64, kind: Kind) -> Self {
        let address = match (self.as_small(), offset) {
            (Some(address), _) => (u64::from(address as u32) + offset).to_string(),
            (None, 0) => self.text,
            (None, _) => format!("{}+{offset}", self.operand(Binding::Sum)),
        };
        let text = format!("{view}({address})");
        let shortened = SHORTHAND
            .iter()
            .find_map(|(long, short)| Some(format!("{short}{}", text.strip_prefix(long)?)));
        let mut place = Self::variable(shortened.unwrap_or(text), kind, Some(Origin::State));
        place.sources.extend(self.sources);
        place
    }
}

/// Joins an operator to its right operand, without making `--` by accident.
fn glue(operator: &str, operand: &str) -> String {
    match (operator, operand.starts_with('-')) {
        ("-", true) => format!("- {operand}"),
        _ => format!("{operator}{operand}"),
    }
}
