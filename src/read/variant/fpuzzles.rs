//! The JSON of f-puzzles.

use super::draft::{Draft, number};
use super::{invalid, iss};
use crate::grid::{Board, Cell, Rule, RuleKind, Rules, Shape, Symbols};
use crate::read::container::{Kind, Node};
use crate::read::error::excerpt;
use crate::read::{Cause, Entry};
use std::borrow::Cow;

/// Keys that only people read, and that may state rules.
const DRAWINGS: [&str; 7] = ["ruleset", "line", "circle", "rectangle", "text", "cage", "fogofwar"];
/// Keys that are no rules, or that are read apart from the list of constraints.
const OTHERS: [&str; 11] = [
    "size",
    "grid",
    "title",
    "author",
    "solution",
    "negative",
    "nonconsecutive",
    "disabledlogic",
    "truecandidatesoptions",
    "highlightConflicts",
    "foglight",
];

fn field<'a>(node: Node<'a>, name: &str) -> Option<Node<'a>> {
    node.children().find(|child| child.name() == name.as_bytes())
}

fn items<'a>(node: Node<'a>, name: &str) -> impl Iterator<Item = Node<'a>> + Clone + use<'a> {
    field(node, name).into_iter().flat_map(Node::children)
}

fn text(node: Node<'_>) -> Cow<'_, str> {
    String::from_utf8_lossy(node.text())
}

fn is_set(node: &Node<'_>) -> bool {
    node.children().next().is_some() || !matches!(node.text(), b"" | b"false" | b"null")
}

fn value(node: Node<'_>) -> Result<Option<i32>, Cause> {
    field(node, "value").filter(is_set).map(|value| number(&text(value))).transpose()
}

/// Whether `node` has a size and rows of objects that are cells in f-puzzles' manner.
pub fn is_puzzle(node: Node<'_>) -> bool {
    let cells = || items(node, "grid").flat_map(Node::children);
    let has = |name: &str| cells().any(|cell| field(cell, name).is_some());
    node.kind() == Kind::Object
        && field(node, "size").is_some()
        && cells().next().is_some_and(|cell| cell.kind() == Kind::Object)
        && (has("given") || !has("value"))
}

/// Reads a puzzle. All of it counts as being on the line of its `link`, if it came in one.
pub fn read(root: Node<'_>, link: Option<u64>, shape: Option<Shape>) -> Entry {
    let line_of = |node: Node<'_>| link.unwrap_or(node.place().line);
    let line = line_of(root);
    let mut draft = read_grid(root, line, shape).map_err(|cause| cause.at(line))?;
    let is_among = |node: &Node<'_>, names: &[&str]| names.iter().any(|name| name.as_bytes() == node.name());
    for list in
        root.children().filter(|key| is_set(key) && !is_among(key, &OTHERS) && !is_among(key, &DRAWINGS))
    {
        for item in list.children().chain((list.kind() == Kind::Scalar).then_some(list)) {
            let rules = rules_of(&mut draft, list, item).map_err(|cause| cause.at(line_of(item)))?;
            draft.rules.extend(rules.into_iter().map(|rule| (rule, line_of(item))));
        }
    }
    let negative = negative_rules(root, &draft).map_err(|cause| cause.at(line))?;
    draft.rules.extend(negative.into_iter().map(|rule| (rule, line)));
    let mut puzzle = draft.puzzle(line)?;
    puzzle.has_unread_rules = root.children().any(|key| is_set(&key) && is_among(&key, &DRAWINGS));
    let solution: Vec<u8> = items(root, "solution").map(|value| text(value).parse().unwrap_or(0)).collect();
    // The editor also saves a solution that its setter has only begun.
    let solution = Board::new(puzzle.board.shape(), Symbols::FromOne, &solution).filter(Board::is_complete);
    puzzle.stored_solution = solution.map(Box::new);
    Ok(puzzle)
}

fn read_grid(root: Node<'_>, line: u64, shape: Option<Shape>) -> Result<Draft, Cause> {
    if !root.is_closed() {
        return Err(invalid("this f-puzzles puzzle is cut short or too large"));
    }
    let mut draft = Draft::new(items(root, "grid").count(), shape)?;
    let (shape, size) = (draft.shape, draft.shape.size());
    if let Some(found) = items(root, "grid").map(|row| row.children().count()).find(|&found| found != size) {
        return Err(invalid(format!("a row of this grid has {found} cells, not {size}")));
    }
    let boxes: Vec<i32> = shape.cells().map(|cell| Rules::standard(shape).region(cell) as i32).collect();
    let mut regions = boxes.clone();
    for ((cell, node), region) in
        shape.cells().zip(items(root, "grid").flat_map(Node::children)).zip(&mut regions)
    {
        if let Some(given) = value(node)?.filter(|_| field(node, "given").is_some_and(|given| is_set(&given)))
        {
            draft.allow(cell, [given])?;
        }
        if let Some(marks) = field(node, "givenPencilMarks").filter(is_set) {
            draft.allow(
                cell,
                marks.children().map(|mark| number(&text(mark))).collect::<Result<Vec<_>, _>>()?,
            )?;
        }
        *region = field(node, "region").map_or(Ok(*region), |own| number(&text(own)))?;
    }
    if regions != boxes {
        let jigsaw = Rule::new(RuleKind::Jigsaw, iss::regions(regions.into_iter()), []);
        draft.rules.extend([(RuleKind::NoBoxes.into(), line), (jigsaw, line)]);
    }
    Ok(draft)
}

/// The row and column in a name such as `R10C2`.
fn place(name: &str) -> Option<(usize, usize)> {
    let (row, column) = name.strip_prefix(['R', 'r'])?.split_once(['C', 'c'])?;
    Some((row.parse().ok()?, column.parse().ok()?))
}

fn cells<'a>(draft: &Draft, names: impl IntoIterator<Item = Node<'a>>) -> Result<Vec<Cell>, Cause> {
    names.into_iter().map(text).map(|name| draft.cell(&name, place(&name))).collect()
}

/// The rules of one `item` in a `list` of constraints.
fn rules_of(draft: &mut Draft, list: Node<'_>, item: Node<'_>) -> Result<Vec<Rule>, Cause> {
    use RuleKind::*;
    let shape = draft.shape;
    let own = || cells(draft, items(item, "cells"));
    let lines =
        || items(item, "lines").map(|line| cells(draft, line.children())).collect::<Result<Vec<_>, _>>();
    let along =
        |kind, numbers: &[i32]| Ok(lines()?.into_iter().map(|line| Rule::new(kind, numbers, line)).collect());
    let one = |kind, numbers: &[i32]| Ok(vec![Rule::new(kind, numbers, own()?)]);
    let spot = field(item, "cell").map(text).unwrap_or_default();
    match list.name() {
        b"diagonal+" => Ok(vec![Rule::new(Diagonal, [1], [])]),
        b"diagonal-" => Ok(vec![Rule::new(Diagonal, [-1], [])]),
        b"antiknight" => Ok(vec![AntiKnight.into()]),
        b"antiking" => Ok(vec![AntiKing.into()]),
        b"disjointgroups" => Ok(vec![DisjointSets.into()]),
        b"extraregion" => one(AllDifferent, &[]),
        b"killercage" => one(Cage, &[value(item)?.unwrap_or(0)]),
        b"littlekillersum" => value(item)?.map_or(Ok(Vec::new()), |total| one(Sum, &[total])),
        b"thermometer" => along(Thermo, &[]),
        b"palindrome" => along(Palindrome, &[]),
        b"renban" => along(Renban, &[]),
        b"regionsumline" => along(RegionSumLine, &[]),
        b"betweenline" => along(Between, &[]),
        b"whispers" => along(Whisper, &[value(item)?.unwrap_or(shape.size().div_ceil(2) as i32)]),
        b"difference" => match value(item)? {
            None | Some(1) => one(WhiteDot, &[]),
            Some(gap) => Ok(vec![Rule::pair(shape, &own()?, |a, b| (a - b).abs() == gap)]),
        },
        b"ratio" => match value(item)? {
            None | Some(2) => one(BlackDot, &[]),
            Some(ratio) => {
                Ok(vec![Rule::pair(shape, &own()?, |a, b| a.min(b).checked_mul(ratio) == Some(a.max(b)))])
            }
        },
        b"xv" => match field(item, "value").map(Node::text) {
            Some(b"X" | b"x") => one(X, &[]),
            Some(b"V" | b"v") => one(V, &[]),
            _ => Err(invalid("an xv is neither X nor V")),
        },
        b"quadruple" => {
            let digits =
                items(item, "values").map(|digit| number(&text(digit))).collect::<Result<Vec<_>, _>>()?;
            let corner = own()?.into_iter().min().filter(|_| !digits.is_empty());
            Ok(Vec::from_iter(corner.map(|corner| Rule::new(Quad, digits, [corner]))))
        }
        b"arrow" => {
            let bulb = own()?;
            let (kind, numbers) =
                if bulb.len() == 1 { (Arrow, vec![]) } else { (PillArrow, vec![bulb.len() as i32]) };
            let shafts = lines()?.into_iter().filter(|line| line.len() > 1);
            Ok(shafts.map(|line| Rule::new(kind, numbers.clone(), [&bulb, &line[1..]].concat())).collect())
        }
        b"sandwichsum" => {
            let is_outside = |at: usize| at == 0 || at == shape.size() + 1;
            let cell = |at: usize| match place(&spot) {
                Some((row, column)) if is_outside(row) => draft.cell(&spot, Some((at, column))),
                other => draft
                    .cell(&spot, other.filter(|&(_, column)| is_outside(column)).map(|(row, _)| (row, at))),
            };
            let line = (1..=shape.size()).map(cell).collect::<Result<Vec<_>, _>>()?;
            Ok(Vec::from_iter(value(item)?.map(|total| Rule::new(Sandwich, [total], line))))
        }
        name @ (b"minimum" | b"maximum") => {
            let cell = draft.cell(&spot, place(&spot))?;
            let alike =
                cells(draft, list.children().take(shape.area()).filter_map(|item| field(item, "cell")))?;
            let others = shape.cells().filter(|&other| cell.touches(other) && !alike.contains(&other));
            let ordered = |other| if name == b"maximum" { [cell, other] } else { [other, cell] };
            Ok(others.map(|other| Rule::new(GreaterThan, [], ordered(other))).collect())
        }
        name @ (b"odd" | b"even") => {
            let cell = draft.cell(&spot, place(&spot))?;
            draft.allow(cell, (1 + i32::from(name == b"even")..=shape.size() as i32).step_by(2))?;
            Ok(Vec::new())
        }
        name => Err(Cause::UnknownRule(excerpt(name))),
    }
}

/// The rules for neighbours that have no mark between them. Any dot lifts both rules about dots.
fn negative_rules(root: Node<'_>, draft: &Draft) -> Result<Vec<Rule>, Cause> {
    use RuleKind::*;
    let (mut rules, mut bans_ratio) = (Vec::new(), false);
    for name in items(root, "negative").map(Node::text) {
        match name {
            b"xv" => rules.push(StrictXV.into()),
            b"ratio" => bans_ratio = true,
            _ => return Err(Cause::UnknownRule(format!("negative {}", excerpt(name)).into())),
        }
    }
    if bans_ratio && items(root, "ratio").any(|dot| !matches!(value(dot), Ok(None | Some(2)))) {
        return Err(Cause::UnknownRule("negative ratio other than 2".into()));
    }
    let bans_step = field(root, "nonconsecutive").is_some_and(|flag| is_set(&flag));
    let has = |kinds: &[RuleKind]| draft.rules.iter().any(|(rule, _)| kinds.contains(&rule.kind));
    match (bans_step, bans_ratio) {
        (false, false) => {}
        (true, false) if !has(&[WhiteDot, BlackDot, Pair]) => rules.push(AntiConsecutive.into()),
        (true, true) if !has(&[Pair]) => rules.push(StrictKropki.into()),
        _ => {
            let known =
                Rules::standard(draft.shape).with(draft.rules.iter().map(|(rule, _)| rule.clone()))?;
            let is_banned =
                |low: i32, high: i32| (bans_step && high == low + 1) || (bans_ratio && high == 2 * low);
            let pairs = known.neighbours_without(&[WhiteDot, BlackDot, Pair]).into_iter();
            rules.extend(
                pairs.map(|pair| Rule::pair(draft.shape, &pair, |a, b| !is_banned(a.min(b), a.max(b)))),
            );
        }
    }
    Ok(rules)
}
