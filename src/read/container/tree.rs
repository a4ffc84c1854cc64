//! The one form that table rows, JSON values and XML elements are parsed into.

use crate::read::input::Place;
use crate::read::{Cause, Format};
use std::ops::Range;

const DEEPEST: usize = 64;
/// A list or object that takes more memory than this is handed on in parts.
const LARGE: usize = 256 << 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Scalar,
    List,
    Object,
}

#[derive(Clone)]
struct Slot {
    kind: Kind,
    /// Its name in the tree's text, where a scalar's own text follows up to `text_end`.
    name: Range<usize>,
    text_end: usize,
    /// The slots of all that is inside it follow it, up to this one.
    end: usize,
    place: Place,
}

#[derive(Clone, Default)]
pub struct Tree {
    slots: Vec<Slot>,
    text: Vec<u8>,
    /// The slots that are still being filled, outermost first.
    open: Vec<usize>,
    pub format: Format,
}

#[derive(Clone, Copy)]
pub struct Node<'a> {
    tree: &'a Tree,
    index: usize,
}

impl Tree {
    pub fn root(&self) -> Option<Node<'_>> {
        self.slots.first().map(|_| Node { tree: self, index: 0 })
    }

    pub fn clear(&mut self) {
        self.slots.clear();
        self.text.clear();
        self.open.clear();
    }

    /// The list or object that is being filled.
    pub fn innermost(&self) -> Option<Node<'_>> {
        self.open.last().map(|&index| Node { tree: self, index })
    }

    /// All that are being filled, outermost first.
    pub fn open_nodes(&self) -> impl Iterator<Item = Node<'_>> {
        self.open.iter().map(|&index| Node { tree: self, index })
    }

    #[inline]
    pub fn add(&mut self, name: &[u8], text: &[u8], place: Place) {
        let name_range = self.text.len()..self.text.len() + name.len();
        self.text.extend_from_slice(name);
        self.text.extend_from_slice(text);
        let (text_end, end) = (self.text.len(), self.slots.len() + 1);
        self.slots.push(Slot { kind: Kind::Scalar, name: name_range, text_end, end, place });
    }

    pub fn open(&mut self, kind: Kind, name: &[u8], place: Place) -> Result<(), Cause> {
        let index = self.slots.len();
        self.add(name, b"", place);
        self.slots[index].kind = kind;
        self.slots[index].end = usize::MAX;
        self.open.push(index);
        if self.open.len() > DEEPEST { Err(Cause::TooDeep) } else { Ok(()) }
    }

    pub fn close(&mut self, offset: u64) {
        if let Some(index) = self.open.pop() {
            self.slots[index].end = self.slots.len();
            self.slots[index].place.end = offset;
        }
    }

    /// Whether it is time to hand on what there is, and [`Tree::forget_finished`].
    pub fn is_large(&self) -> bool {
        self.open
            .last()
            .is_some_and(|&index| self.bytes_from(index) > LARGE || self.bytes_from(0) > 8 * LARGE)
    }

    pub fn is_small(&self) -> bool {
        self.bytes_from(0) < LARGE / 8
    }

    fn bytes_from(&self, index: usize) -> usize {
        self.text.len() - self.slots[index].text_end + (self.slots.len() - index) * size_of::<Slot>()
    }

    pub fn forget_finished(&mut self) -> Result<(), Cause> {
        let old = std::mem::take(self);
        self.format = old.format.clone();
        old.open_nodes().try_for_each(|node| self.open(node.kind(), node.name(), node.place()))
    }

    /// After a syntax error, drops the record that was cut off and keeps the whole ones before it.
    pub fn drop_unfinished(&mut self) {
        while let Some(node) = self.innermost() {
            let is_record = |member: Node<'_>| match node.kind() {
                Kind::List => member.is_puzzle_sized(),
                _ => member.kind() == Kind::Object,
            };
            if node.children().any(is_record) {
                return;
            }
            self.slots.truncate(node.index);
            self.open.pop();
        }
    }
}

impl<'a> Node<'a> {
    fn slot(self) -> &'a Slot {
        &self.tree.slots[self.index]
    }

    pub fn kind(self) -> Kind {
        self.slot().kind
    }

    pub fn format(self) -> &'a Format {
        &self.tree.format
    }

    pub fn is_root(self) -> bool {
        self.index == 0
    }

    /// Whether its end has been read.
    pub fn is_closed(self) -> bool {
        self.slot().end != usize::MAX
    }

    /// Whether `next` follows it directly.
    pub fn is_beside(self, next: Self) -> bool {
        self.slot().end == next.index
    }

    pub fn place(self) -> Place {
        self.slot().place
    }

    pub fn name(self) -> &'a [u8] {
        &self.tree.text[self.slot().name.clone()]
    }

    pub fn text(self) -> &'a [u8] {
        &self.tree.text[self.slot().name.end..self.slot().text_end]
    }

    pub fn children(self) -> impl Iterator<Item = Self> + Clone {
        let end = self.slot().end.min(self.tree.slots.len());
        let at = move |index: usize| (index < end).then_some(Self { index, ..self });
        std::iter::successors(at(self.index + 1), move |child| at(child.slot().end))
    }

    /// Whether it is more than a row of any grid, which has at most 25 cells of two characters.
    pub fn is_puzzle_sized(self) -> bool {
        let words = self.text().split(|byte| b" ,;|\t".contains(byte)).filter(|word| !word.is_empty());
        match self.kind() {
            Kind::Scalar => {
                words.map(|word| if word.len() == 2 { 1 } else { word.len() }).sum::<usize>() > 26
            }
            Kind::List => {
                self.children().count() > 26
                    || self.children().any(|cell| cell.kind() != Kind::Scalar || cell.text().len() > 4)
            }
            Kind::Object => true,
        }
    }
}
