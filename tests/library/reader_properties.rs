use crate::layouts::{LAYOUTS, rows_of};
use crate::*;
use fastrand::Rng;
use ninefold::Generator;
use ninefold::write::{Cutter, Part};

/// Puzzles of which many have an empty row or column.
fn puzzles(seed: u64, count: u64) -> Vec<String> {
    let mut rng = Rng::with_seed(seed);
    let empty_a_line = |grid: Grid| {
        let (kind, line) = (rng.u8(..3), rng.usize(..9));
        let is_blank = |cell: usize| (kind == 0 && cell / 9 == line) || (kind == 1 && cell % 9 == line);
        grid.to_string().char_indices().map(|(cell, text)| if is_blank(cell) { '.' } else { text }).collect()
    };
    Generator::new(seed).grids(0..count).into_iter().map(empty_a_line).collect()
}

fn with_noise(mut text: String, rng: &mut Rng) -> Vec<u8> {
    let before = [
        "",
        "",
        "\n\n",
        "Grid 01\n",
        "Sudoku 2024-01-15\n",
        "2024-01-15\n",
        "01/15/2024\n",
        "2024-01-15 12:30\n",
        "No. 123456\n",
        "# 123456789\n",
        "7\n",
        "Título (1)\n=====\n",
    ];
    text.insert_str(0, before[rng.usize(..before.len())]);
    text += ["", "", "\n\n", "\n\u{1a}", "Solved in 12 minutes\n"][rng.usize(..5)];
    match rng.u8(..8) {
        0 => text.strip_suffix('\n').unwrap_or(&text).into(),
        1 => text.replace('\n', "\r\n").into(),
        2 => text.replace('\n', "\r").into(),
        3 => format!("\u{feff}{text}").into(),
        4 => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        5 if !text.contains('"') => text.replace(' ', "\u{a0}").into(),
        6 => [b"R\xe4tsel 5\n", text.as_bytes()].concat(),
        _ => text.into(),
    }
}

#[test]
fn any_grid_in_any_layout_reads_back() {
    let (mut rng, mut failures) = (Rng::with_seed(3), Vec::new());
    for (index, layout) in LAYOUTS.iter().enumerate() {
        for puzzle in puzzles(index as u64, 60) {
            let text = with_noise((layout.write)(&rows_of(&puzzle)), &mut rng);
            let slowly: Vec<_> = Reader::new(Dribble(&text, rng.usize(1..30))).collect();
            if read(&text) != [puzzle.as_str()] || slowly != Reader::new(&text[..]).collect::<Vec<_>>() {
                failures.push(format!(
                    "{}: {:?}\n{}",
                    layout.name,
                    read(&text),
                    String::from_utf8_lossy(&text)
                ));
                break;
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn a_lost_or_added_cell_is_one_error_and_spares_its_neighbours() {
    let (mut rng, mut failures) = (Rng::with_seed(4), Vec::new());
    for (index, layout) in LAYOUTS.iter().enumerate() {
        for three in puzzles(100 + index as u64, 180).chunks(3) {
            let mut rows = rows_of(&three[1]);
            let (row, cell) = (rng.usize(..9), rng.usize(..9));
            if rng.bool() {
                rows[row].remove(cell);
            } else {
                rows[row].insert(cell, ['.', '5'][rng.usize(..2)]);
            }
            let gap = ["\n", "Next puzzle\n"][rng.usize(..2)];
            let text =
                [rows_of(&three[0]), rows, rows_of(&three[2])].map(|rows| (layout.write)(&rows)).join(gap);
            let found = read(&text);
            // An empty cell at the end of a row is a trailing separator, which changes nothing.
            let is_caught =
                |entry: &String| entry.starts_with("line ") || *entry == three[1] || !layout.is_strict;
            if !matches!(&found[..], [a, b, c] if *a == three[0] && is_caught(b) && *c == three[2]) {
                failures.push(format!("{}: row {row} {found:?}\n{text}", layout.name));
                break;
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn a_lost_row_never_gives_another_puzzle() {
    let (mut rng, mut failures) = (Rng::with_seed(5), Vec::new());
    // In these, a header or a spacer can stand in for the row.
    let undecidable = [
        "counting header",
        "dashes under a header",
        "dashes with rules like rows",
        "csv with spacers",
        "markdown, empty header",
    ];
    for layout in LAYOUTS.iter().filter(|layout| !undecidable.contains(&layout.name)) {
        for two in puzzles(rng.u64(..), 40).chunks(2) {
            let mut rows = rows_of(&two[0]);
            rows.remove(rng.usize(..9));
            let text = (layout.write)(&rows) + "\n" + &(layout.write)(&rows_of(&two[1]));
            if !matches!(&read(&text)[..], [a, b] if a.starts_with("line ") && *b == two[1]) {
                failures.push(format!("{}: {:?}\n{text}", layout.name, read(&text)));
                break;
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

/// Set `FUZZ_ROUNDS` for a longer search.
#[test]
fn mangled_input_reads_alike_whole_and_in_pieces() {
    let rounds = std::env::var("FUZZ_ROUNDS").map_or(20_000, |rounds| rounds.parse().unwrap());
    let mut seeds: Vec<Vec<u8>> =
        LAYOUTS.iter().map(|layout| (layout.write)(&rows_of(SPARSE)).into()).collect();
    seeds.extend([
        "1..4\n..1.\n.3..\n4..3\n".into(),
        "0123456789ABCDE.\n".repeat(16).into(),
        "1,5,,,,\n".repeat(6).into(),
    ]);
    seeds.extend(
        [
            format!("id,puzzle,solution\n1,{CLASSIC},{ANSWER}\n\"a\nb\",{INKALA},\n"),
            format!(r#"{{"set":[{{"puzzle":"{CLASSIC}","a":[1,{{"role":"user"}}]}},{{"grid":"{INKALA}"}}]}}"#),
            format!("<a><b data=\"{CLASSIC}\"/><table><tr><td>&amp;1</table><b>{INKALA}</b></a>\n"),
            r#"{"size":4,"grid":[[{},{},{},{}],[{},{},{},{}],[{},{},{},{}],[{},{},{},{}]],"odd":[{"cell":"R1C1"}]}"#.into(),
            "rules diagonal\ncages\naabb\naabb\nccdd\nccdd\nsums 10 10 10 10\n.Thermo~R1C1~R1C2\n".into(),
            format!(":0000:x:{CLASSIC}:113::\n[Puzzle]\n.Shape~4x4.~R1C1_1\nhttp://a.b/?q=.Sandwich~5~R1\n"),
        ]
        .iter()
        .cycle()
        .take(48)
        .map(|text| text.clone().into_bytes()),
    );
    let alphabet = b"0123456789.-_*x,;:<>~|\t \n\r[]{}\"'#+=AG\xc2\xa0\xff";
    for round in 0..rounds {
        let mut rng = Rng::with_seed(round);
        let mut text = [&seeds[rng.usize(..seeds.len())][..], &seeds[rng.usize(..seeds.len())]].concat();
        for _ in 0..rng.usize(..12) {
            let start = rng.usize(..=text.len());
            let end = text.len().min(start + (rng.usize(..200) >> rng.u8(..8)));
            let patch = match rng.u8(..4) {
                0 => vec![rng.u8(..)],
                1 => text[start..end].repeat(rng.usize(..4)),
                _ => vec![alphabet[rng.usize(..alphabet.len())]; 1 + (rng.usize(..50) >> rng.u8(..8))],
            };
            text.splice(start..end, patch);
        }
        let last_line = 1 + text.iter().filter(|byte| b"\r\n".contains(byte)).count() as u64;
        let (found, shown): (Vec<_>, _) = (Reader::new(&text[..]).collect(), text.escape_ascii());
        let line = |entry: &ninefold::Entry| entry.as_ref().map_or_else(|error| error.line, |own| own.line);
        assert!(found.iter().all(|entry| (1..=last_line).contains(&line(entry))), "round {round}: {shown}");
        let slowly: Vec<_> = Reader::new(Dribble(&text, rng.usize(1..40))).collect();
        assert_eq!(found, slowly, "round {round}: {shown}");
        // The parts of an input that is written back are as many as its entries.
        let mut options = ninefold::ReadOptions::default();
        options.keeps_text = true;
        let (mut reader, mut cutter) = (Reader::with_options(&text[..], &options), Cutter::default());
        let (mut entries, mut parts, mut has_ended) = (Vec::new(), Vec::new(), false);
        while !has_ended {
            has_ended = reader.read_batch(&mut entries, 3) == 0;
            entries.retain(|entry| !entry.as_ref().is_err_and(|error| error.cause.is_about_whole_input()));
            if cutter.cut(&mut reader, &entries, &mut parts).is_ok() {
                let records = parts.drain(..).filter(Part::is_record).count();
                assert_eq!(records, entries.len(), "round {round}: {shown}");
            }
            entries.clear();
        }
    }
}
