//! Takes a record apart into its members, and reads their values as text is read.

use super::container::{Kind, Node};
use super::error::excerpt;
use super::input::{Line, Place};
use super::names::{Field, is_puzzle_name, is_solution_name};
use super::results::Results;
use super::text::{Classes, Text};
use super::value::{Resemblance, is_missing, is_rounded, resemblance};
use super::{Cause, plain};
use crate::grid::{Board, Shape};

pub struct Record<'a> {
    pub node: Node<'a>,
    /// Its values, also those of the objects that are parts of it.
    pub members: Vec<Member<'a>>,
    /// The records of their own that are inside it.
    pub nested: Vec<Node<'a>>,
}

/// A scalar, or a list that is no list of records, with the name or the index that it goes by.
#[derive(Clone, Copy)]
pub struct Member<'a> {
    pub name: &'a [u8],
    index: usize,
    pub node: Node<'a>,
    /// Whether it is one of a list of values, rather than a field.
    pub is_item: bool,
}

pub enum Value {
    Missing,
    Grid(Board),
    Damaged(Cause, Resemblance),
}

impl<'a> Record<'a> {
    pub fn of(node: Node<'a>) -> Self {
        let mut record = Self { node, members: Vec::new(), nested: Vec::new() };
        if is_value(node) {
            record.members.push(Member { name: node.name(), index: 0, node, is_item: false });
        } else {
            // A list among lists is a row, whose members go by their index.
            record.gather(node, !node.is_root());
        }
        record
    }

    pub fn has_any(&self, fields: &[Field]) -> bool {
        self.members.iter().any(|member| member.is_in(fields))
    }

    fn gather(&mut self, parent: Node<'a>, is_row: bool) {
        let mut children = parent.children();
        let mut previous = None;
        while let Some(node) = children.next() {
            let is_object = |node: &Node<'_>| node.kind() == Kind::Object;
            let neighbours = || previous.into_iter().chain(children.clone().find(is_object));
            let has_sibling = || is_object(&node) && neighbours().any(|other| are_siblings(node, other));
            match parent.kind() {
                Kind::List if is_value(node) && !is_row => {
                    self.members.push(Member { name: parent.name(), index: 0, node, is_item: true })
                }
                _ if is_value(node) => self.members.push(Member {
                    name: node.name(),
                    index: self.members.len(),
                    node,
                    is_item: false,
                }),
                Kind::Object if !has_sibling() => self.gather(node, false),
                _ => self.nested.push(node),
            }
            previous = Some(node).filter(is_object).or(previous);
        }
    }
}

fn is_value(node: Node<'_>) -> bool {
    node.kind() != Kind::Object && !node.children().any(Node::is_puzzle_sized)
}

/// Whether two objects side by side are records of one kind, rather than parts of one record.
fn are_siblings<'a>(a: Node<'a>, b: Node<'a>) -> bool {
    let first_name = |node: Node<'a>| node.children().next().map(Node::name);
    let is_part = |node: Node<'_>| is_puzzle_name(node.name()) || is_solution_name(node.name());
    a.name() == b.name() || (!is_part(a) && !is_part(b) && first_name(a) == first_name(b))
}

impl Member<'_> {
    pub fn field(self) -> Field {
        Field::of(self.name, self.index)
    }

    pub fn is_in(self, fields: &[Field]) -> bool {
        fields.iter().any(|field| field.is(self.name, self.index))
    }

    /// Whether it is worth reading, if its name says nothing.
    pub fn may_be_grid(self, shape: Shape) -> bool {
        let text = self.node.text();
        self.node.kind() == Kind::List || text.len() >= (shape.area() / 4).max(16) || is_rounded(text)
    }

    /// Whether it has about as many cells as a grid.
    pub fn is_nearly_grid(self, shape: Shape) -> bool {
        fn cells(node: Node<'_>) -> usize {
            let symbols =
                node.text().iter().filter(|&&byte| Classes::of_byte(byte).intersects(Classes::WORD));
            match node.kind() {
                Kind::Scalar if node.text().len() > 4 => symbols.count(),
                Kind::Scalar => 1,
                _ => node.children().map(cells).sum(),
            }
        }
        cells(self.node).abs_diff(shape.area()) * 3 <= shape.area()
    }

    /// What it holds: at least one value.
    pub fn values(self, results: &mut Results) -> Vec<Value> {
        let shape = results.shape();
        if let Some(grid) = plain::grid(self.node.text()).filter(|_| shape == Shape::CLASSIC) {
            return vec![Value::Grid(grid.into())];
        }
        let mut text = Vec::new();
        write_as_text(self.node, &mut text);
        let text = text.trim_ascii();
        if is_missing(text) || text == b"[]" {
            return vec![Value::Missing];
        }
        let (mut grammar, first) = (Text::default(), results.found.len());
        for text in text.split(|&byte| byte == b'\n') {
            grammar.read(Line { text, ending: 1, place: Place::default() }, results);
        }
        grammar.finish(results);
        let mut values = Vec::new();
        for found in results.found.drain(first..) {
            match found.entry {
                Ok(puzzle) => values.extend(
                    [puzzle.board]
                        .into_iter()
                        .chain(puzzle.stored_solution.map(|board| *board))
                        .map(Value::Grid),
                ),
                Err(error) => values.push(Value::Damaged(error.cause, Resemblance::Puzzle)),
            }
        }
        let grids = values.iter().filter(|value| matches!(value, Value::Grid(_))).count();
        if grids > 1 || (grids == 1 && values.len() == 1) {
            return values;
        }
        let is_short_run =
            text.len() < shape.area() && (Classes::DIGIT | Classes::DOT).contains(Classes::of(text));
        let cause = match values.into_iter().find_map(|value| value.board()?.err()) {
            _ if is_short_run => Cause::LineLength { found: text.len(), expected: shape.area() },
            cause => cause.unwrap_or_else(|| Cause::NotAGrid(excerpt(text))),
        };
        let is_text = matches!(cause, Cause::NotAGrid(_)) && text[0] != b'[' && text.contains(&b' ');
        vec![Value::Damaged(cause, if is_text { Resemblance::Text } else { resemblance(text, shape) })]
    }
}

impl Value {
    pub fn board(self) -> Option<Result<Board, Cause>> {
        match self {
            Self::Missing => None,
            Self::Grid(board) => Some(Ok(board)),
            Self::Damaged(cause, _) => Some(Err(cause)),
        }
    }
}

/// Writes lists of cells in brackets, and lists of longer strings a line each.
fn write_as_text(node: Node<'_>, text: &mut Vec<u8>) {
    let is_line = |line: &[u8]| line.len() >= 4 && !is_missing(line) && !line.ends_with(b".0");
    if node.children().any(|child| is_line(child.text())) {
        let lines = node.children().map(|child| if child.text().is_empty() { b"null" } else { child.text() });
        return text.extend(lines.collect::<Vec<_>>().join(&b'\n'));
    } else if node.kind() == Kind::Scalar {
        return text.extend_from_slice(if is_missing(node.text()) { b"" } else { node.text() });
    }
    text.push(b'[');
    for child in node.children() {
        write_as_text(child, text);
        text.push(b',');
    }
    text.pop_if(|last| *last == b',');
    text.push(b']');
}
