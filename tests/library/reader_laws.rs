//! The reader's laws, on generated files whose puzzles are known.

use crate::layouts::{LAYOUTS, rows_of};
use crate::*;
use ninefold::{Generator, Outcome};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use serde_json::{Map, Value, json};
use std::sync::LazyLock;

/// Puzzles with their solutions. None has an empty row, which can pass for a rule or a spacer.
static POOL: LazyLock<Vec<(String, String)>> = LazyLock::new(|| {
    let pair = |puzzle: Grid| match puzzle.solve() {
        Outcome::Unique(solution) => (puzzle.to_string(), solution.to_string()),
        _ => panic!("{puzzle} is not proper"),
    };
    let pairs = Generator::new(12).grids(0..200).into_iter().map(pair);
    pairs.filter(|(puzzle, _)| rows_of(puzzle).iter().all(|row| row != &['.'; 9])).collect()
});

/// What other fields hold.
const DISTRACTIONS: [&str; 9] = [
    "#2",
    "Daily #1",
    "solved",
    "NaN",
    "The \"hard\" one, again; é",
    "340282366920938463463374607431768211456",
    "2024-03-05_12-34-00.123456_0000",
    "[1, 2, 3, 4, 5, 6, 7, 8, 9, 1, 2, 3, 4, 5, 6, 7, 8, 9, 1, 2, 3, 4, 5, 6, 7, 8, 9, 1, 2, 3]",
    "",
];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Container {
    Table(u8),
    JsonLines,
    Json,
    IndentedJson,
    Xml,
}

fn write(container: Container, keys: &[&str], rows: &[Vec<String>]) -> String {
    let object = |row: &Vec<String>| -> Map<_, _> {
        keys.iter().zip(row).map(|(key, value)| (key.to_string(), Value::from(value.as_str()))).collect()
    };
    let document = json!({"version": 2, "items": rows.iter().map(object).collect::<Vec<_>>()});
    match container {
        Container::Table(separator) => {
            let mut table = csv::WriterBuilder::new().delimiter(separator).from_writer(Vec::new());
            table.write_record(keys).unwrap();
            rows.iter().for_each(|row| table.write_record(row).unwrap());
            String::from_utf8(table.into_inner().unwrap()).unwrap()
        }
        Container::JsonLines => rows.iter().map(|row| format!("{}\n", Value::from(object(row)))).collect(),
        Container::Json => document.to_string(),
        Container::IndentedJson => format!("{document:#}"),
        Container::Xml => {
            let attribute =
                |(key, value): (&&str, &String)| format!(" {key}=\"{}\"", value.replace('"', "&quot;"));
            let element = |row: &Vec<String>| {
                format!("<game{}/>", keys.iter().zip(row).map(attribute).collect::<String>())
            };
            format!("<games>{}</games>", rows.iter().map(element).collect::<String>())
        }
    }
}

fn puzzles(most: usize) -> impl Strategy<Value = Vec<(String, String)>> {
    prop::collection::vec(select(&POOL[..]), 2..most)
}

/// Reads `text` at once and in pieces, which must give the same.
fn read_both_ways(text: &str, piece: usize) -> Vec<String> {
    let found: Vec<_> = Reader::new(text.as_bytes()).collect();
    assert_eq!(found, Reader::new(Dribble(text.as_bytes(), piece)).collect::<Vec<_>>());
    outline(found)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(12), cases: 1500, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_record_gives_one_result_whatever_its_other_fields_hold(
        pairs in puzzles(8),
        container in select(&[Container::Table(b','), Container::Table(b';'), Container::Table(b'\t'), Container::JsonLines, Container::Json, Container::IndentedJson, Container::Xml][..]),
        keys in Just(vec!["quizzes", "Answer", "id", "note"]).prop_shuffle(),
        others in prop::collection::vec(select(&DISTRACTIONS[..]), 5),
        (victim, damage, kept, piece) in (any::<Index>(), 0..6, 17..81_usize, 1..200_usize),
    ) {
        let mut pairs = pairs;
        let mut expected: Vec<String> = pairs.iter().map(|(puzzle, solution)| format!("{puzzle}={solution}")).collect();
        let victim = victim.index(pairs.len());
        let (puzzle, solution) = &mut pairs[victim];
        match damage {
            0 => puzzle.clear(),
            1 => puzzle.truncate(kept | 1),
            2 => *puzzle = "5.30E+80".into(),
            3 => solution.truncate(kept % 80 + 1),
            4 => solution.replace_range(40..41, "."),
            _ => puzzle.push('.'),
        }
        prop_assume!(puzzle.len() != 81 || damage > 2);
        expected[victim] = "!".into();
        let field = |row: usize, column: usize| match keys[column] {
            "quizzes" => pairs[row].0.clone(),
            "Answer" => pairs[row].1.clone(),
            _ => others[(row + column) % others.len()].into(),
        };
        let rows: Vec<Vec<String>> = (0..pairs.len()).map(|row| (0..4).map(|column| field(row, column)).collect()).collect();
        let text = write(container, &keys, &rows);
        prop_assert_eq!(read_both_ways(&text, piece), expected, "{}", text);
    }

    #[test]
    fn damage_to_rows_is_reported_and_invents_no_puzzle(
        pairs in puzzles(12),
        layout in select(&["zeros", "minus ones in bands", "double spaced", "compact dots", "compact zeros", "compact dashes", "ss", "ascii table", "unicode table", "csv", "python"][..]),
        joint in select(&["", "\n", "\n\n", "Next\n", "=========\n"][..]),
        (victim, row, damage, piece) in (any::<Index>(), 0..9_usize, 0..4_usize, 1..200_usize),
    ) {
        let write = LAYOUTS.iter().find(|known| known.name == layout).unwrap().write;
        let mut expected: Vec<String> = pairs.iter().map(|pair| pair.0.clone()).collect();
        let mut grids: Vec<String> = expected.iter().map(|puzzle| write(&rows_of(puzzle))).collect();
        let victim = victim.index(grids.len());
        let line = grids[victim].split_inclusive('\n').filter(|line| line.contains(char::is_numeric)).nth(row).unwrap();
        let short: String = line.chars().take(line.chars().count() * 3 / 4).collect();
        if let Some(patch) = ["".into(), line.repeat(2), short + "\n"].get(damage) {
            grids[victim] = grids[victim].replacen(line, patch, 1);
            expected[victim] = "!".into();
        }
        let text = grids.join(joint);
        let mut found = read_both_ways(&text, piece);
        // A row that is cut inside a word is a title, with an error on each side.
        found.dedup_by(|one, other| one == "!" && other == "!");
        if damage == 3 || ["\n\n", "Next\n"].contains(&joint) {
            prop_assert_eq!(found, expected, "{}", text);
        } else {
            prop_assert!(found.contains(&"!".into()) && found.iter().all(|entry| expected.contains(entry)), "{:?}\n{}", found, text);
        }
    }

    /// No short cut takes a line that has not arrived whole, or `_` for a blank.
    #[test]
    fn short_cuts_read_as_the_long_way_does(
        pairs in puzzles(20),
        header in select(&["", "puzzle,solution\n", "solution,puzzle\n", "[Puzzle]\n"][..]),
        forms in prop::collection::vec(select(&["P", "P", "Z", "P,W", "P,W", "P W", "P\tW", "P,P", "W,P", "W", "P,", "P\r", "N,P,W,4.N", "N P", "", "1234567890", "[State]"][..]), 1..4),
        picks in prop::collection::vec(any::<Index>(), 20),
    ) {
        let line = |((puzzle, solution), pick): (&(String, String), &Index)| {
            pick.get(&forms).replace('N', &format!("{:02}", pick.index(100))).replace('P', puzzle).replace('Z', &puzzle.replace('.', "0")).replace('W', solution) + "\n"
        };
        let text = header.to_owned() + &pairs.iter().zip(&picks).map(line).collect::<String>();
        let found: Vec<_> = Reader::new(text.as_bytes()).collect();
        prop_assert_eq!(&found, &Reader::new(Dribble(text.as_bytes(), 20)).collect::<Vec<_>>(), "{}", text);
        let underscores = text.replace('.', "_");
        prop_assert_eq!(outline(Reader::new(underscores.as_bytes())), outline(found), "{}", text);
    }
}
