// LeetCode's types, and values as its test cases spell them. The driver reads and writes with this.
use std::{cell::RefCell, collections::VecDeque, rc::Rc};

#[derive(PartialEq, Eq, Clone, Debug)]
pub struct ListNode {
    pub val: i32,
    pub next: Option<Box<ListNode>>,
}

impl ListNode {
    pub fn new(val: i32) -> Self {
        Self { val, next: None }
    }
}

#[derive(PartialEq, Eq, Debug)]
pub struct TreeNode {
    pub val: i32,
    pub left: Tree,
    pub right: Tree,
}

type Tree = Option<Rc<RefCell<TreeNode>>>;

impl TreeNode {
    pub fn new(val: i32) -> Self {
        Self { val, left: None, right: None }
    }
}

/// Brackets, bare words, and strings with their opening quote. Commas and `name =` are dropped.
pub struct Input(VecDeque<String>);

impl Input {
    pub fn from_stdin() -> Self {
        let text = std::io::read_to_string(std::io::stdin()).expect("the sample is text");
        let (mut letters, mut tokens) = (text.chars().peekable(), VecDeque::new());
        let is_gap = |letter: char| letter == ',' || letter.is_whitespace();
        while let Some(first) = letters.next() {
            let mut token = first.to_string();
            match first {
                '"' | '\'' => {
                    token = '"'.to_string();
                    while let Some(letter) = letters.next().filter(|&letter| letter != first) {
                        token.push(if letter == '\\' { escaped(&mut letters) } else { letter });
                    }
                }
                '=' => drop(tokens.pop_back()),
                '[' | ']' => {}
                _ if is_gap(first) => {}
                _ => token.extend(std::iter::from_fn(|| {
                    letters.next_if(|&letter| !is_gap(letter) && !"[]=".contains(letter))
                })),
            }
            if first != '=' && !is_gap(first) && token != "Input:" {
                tokens.push_back(token);
            }
        }
        Self(tokens)
    }

    pub fn has_value(&self) -> bool {
        !self.0.is_empty()
    }

    fn take(&mut self, wanted: &str) -> bool {
        self.0.front().is_some_and(|token| token == wanted) && self.0.pop_front().is_some()
    }

    fn parse<T: std::str::FromStr>(&mut self) -> T {
        let kind = std::any::type_name::<T>();
        let token = self.0.pop_front().unwrap_or_else(|| panic!("the input ends before a {kind}"));
        let text = token.strip_prefix('"').unwrap_or(&token);
        text.parse().unwrap_or_else(|_| panic!("expected a {kind}, found {text:?}"))
    }
}

fn escaped(letters: &mut impl Iterator<Item = char>) -> char {
    match letters.next().expect("a letter follows a backslash") {
        'n' => '\n',
        'r' => '\r',
        't' => '\t',
        'u' => {
            let code = u32::from_str_radix(&letters.take(4).collect::<String>(), 16);
            code.ok().and_then(char::from_u32).expect("a character's number follows \\u")
        }
        letter => letter,
    }
}

pub trait Value: Sized {
    fn read(input: &mut Input) -> Self;
    fn show(&self) -> String;
}

macro_rules! single_values {
    ($($format:literal: $($kind:ty),+;)+) => {$($(
        impl Value for $kind {
            fn read(input: &mut Input) -> Self {
                input.parse()
            }

            fn show(&self) -> String {
                format!($format, self)
            }
        }
    )+)+};
}

single_values! {
    "{}": i32, i64, u32, u64, usize, bool;
    "{:.5}": f64;
    "\"{}\"": char;
    "{:?}": String;
}

impl<T: Value> Value for Vec<T> {
    fn read(input: &mut Input) -> Self {
        assert!(input.take("["), "expected a list in brackets");
        std::iter::from_fn(|| (!input.take("]")).then(|| T::read(input))).collect()
    }

    fn show(&self) -> String {
        format!("[{}]", self.iter().map(T::show).collect::<Vec<_>>().join(","))
    }
}

impl Value for Option<i32> {
    fn read(input: &mut Input) -> Self {
        (!input.take("null")).then(|| input.parse())
    }

    fn show(&self) -> String {
        self.map_or("null".to_string(), |number| number.show())
    }
}

impl Value for Option<Box<ListNode>> {
    fn read(input: &mut Input) -> Self {
        let values = Vec::read(input).into_iter();
        values.rfold(None, |next, val| Some(Box::new(ListNode { val, next })))
    }

    fn show(&self) -> String {
        let nodes = std::iter::successors(self.as_ref(), |node| node.next.as_ref());
        nodes.map(|node| node.val).collect::<Vec<_>>().show()
    }
}

/// Level by level, with `null` for each missing child but the last ones.
impl Value for Tree {
    fn read(input: &mut Input) -> Self {
        let node = |value: Option<i32>| value.map(|val| Rc::new(RefCell::new(TreeNode::new(val))));
        let nodes: Vec<Tree> = Vec::read(input).into_iter().map(node).collect();
        let mut children = nodes.iter().skip(1).cloned();
        for parent in nodes.iter().flatten() {
            parent.borrow_mut().left = children.next().flatten();
            parent.borrow_mut().right = children.next().flatten();
        }
        nodes.into_iter().next().flatten()
    }

    fn show(&self) -> String {
        let (mut values, mut waiting) = (Vec::new(), VecDeque::from([self.clone()]));
        while let Some(tree) = waiting.pop_front() {
            let node = tree.as_ref().map(|node| node.borrow());
            values.push(node.as_ref().map(|node| node.val));
            waiting.extend(node.iter().flat_map(|node| [node.left.clone(), node.right.clone()]));
        }
        values.truncate(values.iter().rposition(Option::is_some).map_or(0, |last| last + 1));
        values.show()
    }
}
