//! Finds out which fields of a record hold its puzzle and its solution, and reads them.

use super::container::{Node, Tree};
use super::member::{Member, Record, Value};
use super::names::{Field, is_puzzle_name, is_solution_name};
use super::original::Origin;
use super::plain::Columns;
use super::results::{Candidate, Found, Results};
use super::value::{self, Resemblance};
use super::{Cause, Format, ReadOptions, variant};
use crate::grid::{Board, Shape};

/// The most records that are held while their fields are in doubt, and the most fields that are noted.
const MOST: usize = 100;

/// How likely a member is to be the puzzle.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    None,
    Complete,
    Damaged,
    /// Little or nothing under a usual name.
    NamedScrap,
    Unnamed,
    Named,
}

#[derive(Default)]
pub struct Records {
    /// The shape that was asked for.
    shape: Option<Shape>,
    pub notes_origins: bool,
    puzzle_fields: Vec<Field>,
    solution_fields: Vec<Field>,
    /// Whether the puzzle's field has a usual or chosen name, so that no other field is a puzzle.
    is_named: bool,
    is_chosen: bool,
    /// The chosen field of the solution, until a record has had it.
    unseen_solution: Option<Field>,
    /// The name and the fields of the record that decided, by which its siblings are known.
    model: Option<(Vec<u8>, Vec<Field>)>,
    columns: Option<Columns>,
    held: Vec<Tree>,
    has_stopped_holding: bool,
    grids: Vec<Candidate>,
    answers: Vec<Option<Result<Board, Cause>>>,
}

impl Records {
    pub fn new(options: &ReadOptions) -> Self {
        Self {
            shape: options.shape,
            puzzle_fields: Vec::from_iter(options.puzzle_field.clone()),
            solution_fields: Vec::from_iter(options.solution_field.clone()),
            is_named: options.puzzle_field.is_some(),
            is_chosen: options.puzzle_field.is_some(),
            unseen_solution: options.solution_field.clone(),
            ..Self::default()
        }
    }

    pub fn read(&mut self, tree: &Tree, results: &mut Results) {
        let Some(root) = tree.root() else { return };
        let columns = self.columns.as_ref().filter(|columns| columns.format == tree.format);
        if let Some((puzzle, origin)) = columns.and_then(|columns| columns.read(root)) {
            return results.found.push(Found { entry: Ok(puzzle), place: root.place(), origin });
        }
        let record = Record::of(root);
        self.columns = None;
        let is_clear = self.learn(&record, results) || !record.nested.is_empty();
        // A record that is damaged whichever field decides need not wait.
        let is_damaged =
            !is_clear && matches!(likeliest(&record, results), Some((Rank::Damaged | Rank::NamedScrap, _)));
        if is_clear || is_damaged || self.has_stopped_holding || !tree.is_small() {
            self.finish(results);
            self.read_record(&record, results);
            self.columns = self.columns_of(&record, results.shape());
        } else {
            self.held.push(tree.clone());
            self.has_stopped_holding = self.held.len() == MOST;
        }
    }

    /// The short cut for the rows below a table's `row`, if their fields are settled.
    fn columns_of(&self, row: &Record<'_>, shape: Shape) -> Option<Columns> {
        let Format::Table(table) = row.node.format() else { return None };
        let places = |fields: &[Field]| -> Vec<usize> {
            (0..row.members.len()).filter(|&at| row.members[at].is_in(fields)).collect()
        };
        let (puzzles, solutions) = (places(&self.puzzle_fields), places(&self.solution_fields));
        let is_usual = shape == Shape::CLASSIC
            && row.members.len() == table.names.len()
            && self.unseen_solution.is_none();
        let may_gain_solution = solutions.is_empty() && table.names.iter().any(|name| is_solution_name(name));
        let are_all_known = self.puzzle_fields.len() == 1 && self.solution_fields.len() == solutions.len();
        match (&puzzles[..], &solutions[..]) {
            (&[puzzle], [] | [_])
                if is_usual && are_all_known && !may_gain_solution && solutions != puzzles =>
            {
                Some(Columns {
                    format: row.node.format().clone(),
                    puzzle,
                    solution: solutions.first().copied(),
                    are_others_opaque: self.is_named && !solutions.is_empty(),
                })
            }
            _ => None,
        }
    }

    /// Reads the records that were held.
    pub fn finish(&mut self, results: &mut Results) {
        if self.held.is_empty() {
            return;
        }
        for tree in std::mem::take(&mut self.held) {
            self.read_siblings(tree.root().as_slice(), results);
        }
    }

    /// Learns from the first of `nodes` that settles the fields, and then reads them all.
    fn read_siblings(&mut self, nodes: &[Node<'_>], results: &mut Results) {
        nodes.iter().any(|&node| self.learn(&Record::of(node), results));
        for record in nodes.iter().copied().map(Record::of) {
            self.learn(&record, results);
            self.read_record(&record, results);
        }
    }

    /// Notes which fields hold grids, and says whether that leaves no doubt.
    fn learn(&mut self, record: &Record<'_>, results: &mut Results) -> bool {
        if self.is_variant(record) {
            return true;
        }
        if !record.has_any(&self.puzzle_fields) && !self.is_chosen {
            let Some((best @ (Rank::Unnamed | Rank::Named), _)) = likeliest(record, results) else {
                return false;
            };
            for &member in &record.members {
                if !member.is_in(&self.puzzle_fields)
                    && rank(member, results) == best
                    && self.puzzle_fields.len() < MOST
                {
                    self.puzzle_fields.push(member.field());
                }
            }
            self.is_named = best == Rank::Named;
            self.model = None;
        }
        if self.model.is_none() && record.has_any(&self.puzzle_fields) {
            let fields = record.members.iter().take(MOST).map(|member| member.field());
            self.model = Some((record.node.name().into(), fields.collect()));
        }
        let (mut is_clear, is_open) = (true, self.solution_fields.is_empty());
        let is_named_grid =
            |member: &Member<'_>| is_solution_name(member.name) && member.may_be_grid(results.shape());
        let has_named = is_open && record.members.iter().any(is_named_grid);
        for member in record.members.iter().filter(|member| is_open && !member.is_in(&self.puzzle_fields)) {
            let is_named = is_solution_name(member.name);
            let is_solution = (is_named || (!has_named && member.may_be_grid(results.shape())))
                && match member.values(results).swap_remove(0) {
                    Value::Grid(board) => is_named || board.is_complete(),
                    Value::Missing => is_named,
                    Value::Damaged(_, Resemblance::Answer) => true,
                    // A few digits may be a solution that is cut short, or the number of solutions.
                    Value::Damaged(_, Resemblance::Cells)
                        if is_named && !member.may_be_grid(results.shape()) =>
                    {
                        is_clear = false;
                        false
                    }
                    Value::Damaged(_, resemblance) => is_named && resemblance != Resemblance::Text,
                };
            self.solution_fields.extend(is_solution.then(|| member.field()));
        }
        is_clear
    }

    fn read_record(&mut self, record: &Record<'_>, results: &mut Results) {
        let first = results.found.len();
        if self.is_variant(record) {
            let entries = variant::read_record(record, self.shape, results.keeps_bad_solutions).into_iter();
            results.found.extend(entries.map(|entry| Found::new(entry, record.node.place())));
            let is_item = |member: &&Member<'_>| member.is_item && variant::is_variant(member.node.text());
            return self.note_origin(
                record,
                record.members.iter().filter(is_item),
                &mut results.found[first..],
            );
        }
        let mut used = Vec::with_capacity(if self.notes_origins { 2 } else { 0 });
        let needs_stand_in =
            !record.has_any(&self.puzzle_fields) && record.nested.is_empty() && !self.is_chosen;
        let stand_in = needs_stand_in.then(|| likeliest(record, results)).flatten().map(|(_, field)| field);
        for member in &record.members {
            let before = self.grids.len() + self.answers.len();
            let candidate = |board| Candidate {
                board,
                line: member.node.children().next().unwrap_or(member.node).place().line,
            };
            if member.is_in(&self.puzzle_fields) || member.is_in(stand_in.as_slice()) {
                let boards = member.values(results).into_iter().map(Value::board);
                self.grids.extend(boards.map(|board| candidate(board.unwrap_or(Err(Cause::MissingPuzzle)))));
            } else if member.is_in(&self.solution_fields) {
                self.unseen_solution = None;
                self.answers.extend(member.values(results).into_iter().map(Value::board));
            } else if !self.is_named && member.may_be_grid(results.shape()) {
                let boards = member.values(results).into_iter().filter_map(Value::board);
                self.grids.extend(boards.filter(Result::is_ok).map(candidate));
            }
            if self.notes_origins && self.grids.len() + self.answers.len() > before {
                used.push(member);
            }
        }
        let unseen = self.unseen_solution.as_ref().map(|field| Cause::NoSuchField(field.to_string().into()));
        if let Some(cause) = unseen.or_else(|| self.shift_in(record)) {
            self.grids.iter_mut().for_each(|grid| grid.board = Err(cause.clone()));
        }
        results.pair(&mut self.grids, &mut self.answers, record.node.place());
        self.note_origin(record, used.into_iter(), &mut results.found[first..]);
        for siblings in record.nested.chunk_by(|node, next| node.is_beside(*next)) {
            self.read_siblings(siblings, results);
        }
        if !record.nested.is_empty() {
            results.found[first..].sort_by_key(|found| {
                found.entry.as_ref().map_or_else(|error| error.line, |puzzle| puzzle.line)
            });
        } else if results.found.len() == first
            && let Some(cause) = self.why_empty(record)
        {
            results.push(Err(cause.at(record.node.place().line)), record.node.place());
            self.note_origin(record, [].into_iter(), &mut results.found[first..]);
        }
    }

    /// What is wrong with a row that has lost or gained a field, and has a solution in its puzzle's place.
    fn shift_in(&self, row: &Record<'_>) -> Option<Cause> {
        let Format::Table(table) = row.node.format() else { return None };
        let (found, expected) = (row.members.len(), table.names.len());
        let is_shifted = found != expected
            && self.grids.iter().all(Candidate::is_complete)
            && row.members.iter().any(|member| value::is_unsolved_grid(member.node.text()));
        is_shifted.then_some(Cause::ShiftedFields { found, expected })
    }

    /// Notes that what was `found` comes from the `used` members. In a list of nothing but puzzles,
    /// each is a record of its own.
    fn note_origin<'a>(
        &self,
        record: &Record<'_>,
        used: impl Iterator<Item = &'a Member<'a>> + Clone,
        found: &mut [Found],
    ) {
        if !self.notes_origins {
            return;
        }
        let are_items = used.clone().all(|member| member.is_item) && used.clone().count() == found.len();
        let (mut items, several) = (used.clone().filter(|_| are_items), found.len() > 1);
        for found in found {
            let grids = match items.next() {
                Some(item) => {
                    found.place = item.node.place();
                    vec![found.place]
                }
                None if several => Vec::new(),
                None => used.clone().map(|member| member.node.place()).collect(),
            };
            found.origin =
                Origin { format: record.node.format().clone(), grids, columns: record.members.len() };
        }
    }

    /// Whether the puzzle of a record is a variant. A link beside a grid only says where that is from.
    fn is_variant(&self, record: &Record<'_>) -> bool {
        let is_puzzle = |member: &&Member<'_>| {
            member.is_in(&self.puzzle_fields) || (!self.is_chosen && is_puzzle_name(member.name))
        };
        let has_variant = |member: &Member<'_>| variant::is_variant(member.node.text());
        let is_grid =
            |member: &Member<'_>| !has_variant(member) && value::is_unsolved_grid(member.node.text());
        variant::is_fpuzzles(record.node)
            || match record.members.iter().find(is_puzzle) {
                Some(member) => has_variant(member),
                None => {
                    !self.is_chosen
                        && record.members.iter().any(has_variant)
                        && !record.members.iter().any(is_grid)
                }
            }
    }

    /// What is wrong with a record that has no field for its puzzle, if it should have one.
    fn why_empty(&self, record: &Record<'_>) -> Option<Cause> {
        let is_sibling = self.model.as_ref().is_some_and(|(name, fields)| {
            name == record.node.name() && (record.members.is_empty() || record.has_any(fields))
        });
        if self.is_chosen && (is_sibling || record.node.is_root()) {
            return Some(Cause::NoSuchField(self.puzzle_fields[0].to_string().into()));
        }
        is_sibling.then_some(Cause::MissingPuzzle)
    }
}

/// The first of the members that are likeliest to be the puzzle, if any may be.
fn likeliest(record: &Record<'_>, results: &mut Results) -> Option<(Rank, Field)> {
    let ranked = record.members.iter().rev().map(|&member| (rank(member, results), member));
    let (rank, member) = ranked.max_by_key(|&(rank, _)| rank)?;
    (rank != Rank::None).then(|| (rank, member.field()))
}

fn rank(member: Member<'_>, results: &mut Results) -> Rank {
    let is_named = is_puzzle_name(member.name);
    if !is_named && !member.may_be_grid(results.shape()) {
        return Rank::None;
    }
    match member.values(results).swap_remove(0) {
        Value::Grid(_) | Value::Damaged(_, Resemblance::Puzzle) if is_named => Rank::Named,
        Value::Grid(board) if board.is_complete() || is_solution_name(member.name) => Rank::Complete,
        Value::Grid(_) => Rank::Unnamed,
        Value::Damaged(_, Resemblance::Text) => Rank::None,
        _ if is_named => Rank::NamedScrap,
        Value::Damaged(_, Resemblance::Puzzle) => Rank::Damaged,
        _ if member.is_nearly_grid(results.shape()) => Rank::Damaged,
        _ => Rank::None,
    }
}
