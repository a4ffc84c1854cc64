//! The JSON of f-puzzles.

use super::draft::{Draft, LONGEST, number};
use crate::grid::{Board, Cell, Rule, RuleKind, Rules, Shape, Symbols};
use crate::read::types::{Cause, Entry, Note, excerpt, invalid};
use jiter::{JsonError, JsonValue};

type Node<'a> = &'a JsonValue<'a>;

/// Keys that only people read, and that may state rules.
const DRAWINGS: [&str; 7] = ["ruleset", "line", "circle", "rectangle", "text", "cage", "fogofwar"];
/// Keys that are no rules, or that are read apart from the list of constraints.
const OTHERS: &str = "size grid title author solution negative nonconsecutive disabledlogic \
    truecandidatesoptions highlightConflicts foglight";
const NUMBERED: &str = "killercage littlekillersum sandwichsum whispers difference ratio";

fn members<'a>(node: Node<'a>) -> impl Iterator<Item = (&'a str, Node<'a>)> {
    let members = if let JsonValue::Object(members) = node { &members[..] } else { &[] };
    members.iter().map(|(key, value)| (&**key, value)).filter(|(_, value)| is_set(value))
}

fn field<'a>(node: Node<'a>, name: &str) -> Option<Node<'a>> {
    members(node).find(|&(key, _)| key == name).map(|(_, value)| value)
}

fn list<'a>(node: Node<'a>) -> &'a [JsonValue<'a>] {
    if let JsonValue::Array(items) = node { items } else { &[] }
}

fn items<'a>(node: Node<'a>, name: &str) -> &'a [JsonValue<'a>] {
    field(node, name).map_or(&[], list)
}

fn text(node: Node<'_>) -> String {
    match node {
        JsonValue::Str(text) => text.to_string(),
        JsonValue::Int(number) => number.to_string(),
        JsonValue::Float(number) => number.to_string(),
        _ => String::new(),
    }
}

/// Whether a value counts, as it does in JavaScript. So does no empty list.
fn is_set(node: Node<'_>) -> bool {
    match node {
        JsonValue::Null | JsonValue::Bool(false) => false,
        JsonValue::Array(items) => !items.is_empty(),
        JsonValue::Str(text) => !text.is_empty(),
        _ => true,
    }
}

fn value(node: Node<'_>) -> Result<Option<i32>, Cause> {
    field(node, "value").map(|value| number(&text(value))).transpose()
}

fn numbers(nodes: &[JsonValue<'_>]) -> Result<Vec<i32>, Cause> {
    nodes.iter().map(|node| number(&text(node))).collect()
}

/// Whether the `text` of a field is such JSON, and not cells in braces.
pub fn is_puzzle(text: &[u8]) -> bool {
    let has = |part: &str| String::from_utf8_lossy(text).replace(char::is_whitespace, "").contains(part);
    text.starts_with(b"{") && has(r#""size":"#) && has(r#""grid":[[{"#)
}

/// Reads a puzzle, all of which counts as being on `line`.
pub fn read(json: &[u8], line: u64, asked: Option<Shape>) -> Entry {
    if json.len() > LONGEST {
        return Err(Cause::VariantTooLong.at(line));
    }
    let broken = |error: JsonError| Cause::Syntax("JSON", error.error_type.to_string().into()).at(line);
    let root = &JsonValue::parse(json, true).map_err(broken)?;
    let mut puzzle = read_rules(root, line, asked).map_err(|cause| cause.at(line))?.puzzle(None, line)?;
    if members(root).any(|(key, _)| DRAWINGS.contains(&key)) {
        puzzle.add_note(Note::UnreadRules("drawings and prose".into()));
    }
    let solution = Vec::from_iter(items(root, "solution").iter().map(|own| text(own).parse().unwrap_or(0)));
    // The editor also saves a solution that its setter has only begun.
    let solution = Board::new(puzzle.board.shape(), Symbols::FromOne, &solution).filter(Board::is_complete);
    puzzle.stored_solution = solution.map(Box::new);
    Ok(puzzle)
}

fn read_rules(root: Node<'_>, line: u64, asked: Option<Shape>) -> Result<Draft, Cause> {
    let mut draft = read_grid(items(root, "grid"), line, asked)?;
    let is_rule = |key: &str| !DRAWINGS.contains(&key) && !OTHERS.split(' ').any(|other| other == key);
    for (key, own) in members(root).filter(|(key, _)| is_rule(key)) {
        let all = if let JsonValue::Array(all) = own { &all[..] } else { std::slice::from_ref(own) };
        for item in all.iter().filter(|item| !matches!(item, JsonValue::Int(0))) {
            let rules = rules_of(&mut draft, key, all, item)?;
            draft.add(rules, line);
        }
    }
    draft.add(negative_rules(root, &draft)?, line);
    Ok(draft)
}

fn read_grid(rows: &[JsonValue<'_>], line: u64, asked: Option<Shape>) -> Result<Draft, Cause> {
    let mut draft = Draft::new(rows.len(), asked)?;
    let (shape, size) = (draft.shape, rows.len());
    if let Some(found) = rows.iter().map(|row| list(row).len()).find(|&found| found != size) {
        return Err(invalid(format!("a row of this grid has {found} cells, not {size}")));
    }
    let mut regions = Vec::new();
    for (cell, node) in shape.cells().zip(rows.iter().flat_map(list)) {
        if let (Some(given), Some(_)) = (value(node)?, field(node, "given")) {
            draft.allow(cell, [given])?;
        }
        if let Some(marks) = field(node, "givenPencilMarks") {
            draft.allow(cell, numbers(list(marks))?)?;
        }
        let region = field(node, "region").map(|own| number(&text(own))).transpose()?;
        regions.push(region.unwrap_or(Rules::standard(shape).region(cell) as i32));
    }
    draft.add([RuleKind::NoBoxes.into(), Rule::jigsaw(regions)], line);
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

/// The rules of one `item` among `all` under this `key`.
fn rules_of(draft: &mut Draft, key: &str, all: &[JsonValue<'_>], item: Node<'_>) -> Result<Vec<Rule>, Cause> {
    use RuleKind::*;
    let (shape, size) = (draft.shape, draft.shape.size());
    let own = || cells(draft, items(item, "cells"));
    let lines = |least: usize| {
        let lines = items(item, "lines").iter().map(list).filter(|line| line.len() >= least);
        lines.map(|line| cells(draft, line)).collect::<Result<Vec<_>, _>>()
    };
    let along = |kind, numbers: &[i32], least| {
        Ok(lines(least)?.into_iter().map(|line| Rule::new(kind, numbers, line)).collect())
    };
    let one = |kind, numbers: &[i32]| Ok(vec![Rule::new(kind, numbers, own()?)]);
    let pair = |allows: &dyn Fn(i32, i32) -> bool| Ok(vec![Rule::pair(shape, &own()?, allows)]);
    let word = |name: &str| field(item, name).map(text).unwrap_or_default().to_uppercase();
    // The cell so many rows and columns from the item's own, which may be outside the grid.
    let beside = |(down, right): (isize, isize)| {
        let (row, column) = place(&word("cell")).unwrap_or((usize::MAX, 0));
        draft.cell(&word("cell"), row.checked_add_signed(down).zip(column.checked_add_signed(right)))
    };
    let ray = |step| beside(step).map(|first| shape.ray(first, step));
    // The value of a rule that takes none, or takes no number, is not looked at.
    match (key, if NUMBERED.split(' ').any(|own| own == key) { value(item)? } else { None }) {
        ("diagonal+", _) => Ok(vec![Rule::new(Diagonal, [1], [])]),
        ("diagonal-", _) => Ok(vec![Rule::new(Diagonal, [-1], [])]),
        ("antiknight", _) => Ok(vec![AntiKnight.into()]),
        ("antiking", _) => Ok(vec![AntiKing.into()]),
        ("disjointgroups", _) => {
            Ok(Rules::standard(shape).with(draft.rules[..2].to_vec())?.disjoint_groups())
        }
        ("extraregion", _) => one(AllDifferent, &[]),
        ("killercage", total) => one(Cage, &[total.unwrap_or(0)]),
        ("littlekillersum", None | Some(0)) | ("sandwichsum", None) => Ok(Vec::new()),
        ("littlekillersum", Some(total)) => {
            let steps = [("UL", (-1, -1)), ("UR", (-1, 1)), ("DL", (1, -1)), ("DR", (1, 1))];
            let step = steps.into_iter().find(|&(name, _)| name == word("direction"));
            Ok(vec![Rule::new(Sum, [total], step.map_or_else(own, |(_, step)| ray(step))?)])
        }
        ("sandwichsum", Some(total)) => {
            let mut lines = [(1, 0), (0, 1), (-1, 0), (0, -1)].into_iter().flat_map(ray);
            let misplaced = || invalid(format!("{:?} is not beside the grid", excerpt(word("cell"))));
            let mut line = lines.find(|line| line.len() == size).ok_or_else(misplaced)?;
            line.sort();
            Ok(vec![Rule::new(Sandwich, [total], line)])
        }
        ("thermometer", _) => along(Thermo, &[], 2),
        ("palindrome", _) => along(Palindrome, &[], 2),
        ("renban", _) => along(Renban, &[], 2),
        ("regionsumline", _) => along(RegionSumLine, &[], 2),
        ("betweenline", _) => along(Between, &[], 3),
        ("whispers", gap) => along(Whisper, &[gap.unwrap_or(size.div_ceil(2) as i32)], 2),
        ("difference", None | Some(1)) => one(WhiteDot, &[]),
        ("difference", Some(gap)) => pair(&|a, b| (a - b).abs() == gap),
        ("ratio", None | Some(2)) => one(BlackDot, &[]),
        ("ratio", Some(ratio)) => pair(&|a, b| a.min(b).checked_mul(ratio) == Some(a.max(b))),
        ("xv", _) => match word("value").as_str() {
            "X" => one(X, &[]),
            "V" => one(V, &[]),
            "" => Ok(Vec::new()),
            _ => Err(invalid("an xv is neither X nor V")),
        },
        ("quadruple", _) => {
            let digits = numbers(items(item, "values"))?;
            let corner = own()?.into_iter().min().filter(|_| !digits.is_empty());
            Ok(Vec::from_iter(corner.map(|corner| Rule::new(Quad, digits, [corner]))))
        }
        ("arrow", _) => lines(2)?.iter().map(|line| Ok(Rule::arrow(&own()?, &line[1..]))).collect(),
        ("minimum" | "maximum", _) => {
            let cell = beside((0, 0))?;
            let alike = cells(draft, all.iter().take(shape.area()).filter_map(|item| field(item, "cell")))?;
            let ordered = |other| if key == "maximum" { [cell, other] } else { [other, cell] };
            let others = shape.neighbours(cell).filter(|other| !alike.contains(other));
            Ok(others.map(|other| Rule::new(GreaterThan, [], ordered(other))).collect())
        }
        ("odd" | "even", _) => {
            let digits = (1 + i32::from(key == "even")..=size as i32).step_by(2);
            draft.allow(beside((0, 0))?, digits).map(|()| Vec::new())
        }
        _ => Err(Cause::UnknownRule(excerpt(key))),
    }
}

/// The rules for neighbours that have no mark between them.
fn negative_rules(root: Node<'_>, draft: &Draft) -> Result<Vec<Rule>, Cause> {
    let names: Vec<String> = items(root, "negative").iter().map(text).collect();
    let bans = |name: &str| names.iter().any(|own| own == name);
    let is_plain = |dot| matches!(value(dot), Ok(None | Some(2)));
    if let Some(name) = names.iter().find(|&name| name != "xv" && name != "ratio") {
        return Err(Cause::UnknownRule(format!("negative {}", excerpt(name)).into()));
    } else if bans("ratio") && items(root, "ratio").iter().any(|dot| !is_plain(dot)) {
        return Err(Cause::UnknownRule("negative ratio other than 2".into()));
    }
    let known = Rules::standard(draft.shape).with(draft.rules.iter().cloned())?;
    let bans_step = field(root, "nonconsecutive").is_some_and(|flag| !matches!(flag, JsonValue::Int(0)));
    let strict = bans("xv").then_some(RuleKind::StrictXV.into());
    Ok(strict.into_iter().chain(known.bans_without_dots(bans_step, bans("ratio"))).collect())
}
