//! Writes grids in the layouts that the reader takes.

/// A row's cells as the digits `1` to `9`, and `.` for a blank.
pub type Rows = Vec<Vec<char>>;

pub struct Layout {
    pub name: &'static str,
    pub write: fn(&Rows) -> String,
    /// Whether every cell that is lost or added can be noticed.
    pub is_strict: bool,
}

pub fn rows_of(puzzle: &str) -> Rows {
    puzzle.chars().collect::<Vec<_>>().chunks(9).map(<[char]>::to_vec).collect()
}

fn cells(row: &[char], blank: &str, joint: &str) -> String {
    row.iter()
        .map(|&cell| if cell == '.' { blank.into() } else { cell.to_string() })
        .collect::<Vec<_>>()
        .join(joint)
}

fn boxes(row: &[char], blank: &str, joint: &str, bar: &str) -> String {
    row.chunks(3).map(|three| cells(three, blank, joint)).collect::<Vec<_>>().join(bar)
}

fn lines(rows: &Rows, row: impl Fn(&[char]) -> String) -> String {
    banded(rows, "", row)
}

fn banded(rows: &Rows, rule: &str, row: impl Fn(&[char]) -> String) -> String {
    rows.chunks(3)
        .map(|band| band.iter().map(|cells| row(cells) + "\n").collect::<String>())
        .collect::<Vec<_>>()
        .join(rule)
}

fn joined(rows: &Rows, joint: &str, row: impl Fn(&[char]) -> String) -> String {
    rows.iter().map(|cells| row(cells)).collect::<Vec<_>>().join(joint)
}

fn labelled(rows: &Rows, first: usize, row: impl Fn(&[char]) -> String) -> String {
    (first..).zip(rows).map(|(label, cells)| format!("{label}{}\n", row(cells))).collect()
}

macro_rules! layouts {
    ($($name:literal $is_strict:literal $write:expr,)*) => { &[$(Layout { name: $name, is_strict: $is_strict, write: $write },)*] };
}

#[rustfmt::skip]
pub const LAYOUTS: &[Layout] = layouts! {
    "zeros" true |g| lines(g, |r| cells(r, "0", " ")),
    "minus ones in bands" true |g| banded(g, "\n", |r| boxes(r, "-1", "  ", " \t")),
    "double spaced" true |g| lines(g, |r| cells(r, "0", " ") + "\n"),
    "compact dots" true |g| lines(g, |r| cells(r, ".", "")),
    "quoted in mail" false |g| banded(g, ">\n", |r| format!("> {}", cells(r, ".", ""))),
    "quoted twice" false |g| lines(g, |r| format!(">> {}", cells(r, "0", " "))),
    "compact zeros" true |g| lines(g, |r| cells(r, "0", "")),
    "compact dashes" true |g| lines(g, |r| cells(r, "-", "")),
    "underscores" true |g| lines(g, |r| cells(r, "_", " ")),
    "stars" true |g| lines(g, |r| boxes(r, "*", "", " ")),
    "crosses" true |g| lines(g, |r| cells(r, "X", "")),
    "crosses in threes" true |g| banded(g, "\n", |r| boxes(r, "x", "", "|")),
    "questions" true |g| lines(g, |r| cells(r, "?", ", ")),
    "ss" true |g| banded(g, "---|---|---\n", |r| boxes(r, ".", "", "|")),
    "ss with dashes" true |g| banded(g, "---+---+---\n", |r| boxes(r, "-", "", "|")),
    "dashes under a header" false |g| format!("1 2 3 4 5 6 7 8 9\n{}", lines(g, |r| cells(r, "-", " "))),
    "dashes with rules like rows" true |g| banded(g, "---|---|---\n", |r| boxes(r, "-", "", "|")),
    "ruled underscores" true |g| format!("+---+---+\n{}", lines(g, |r| format!("| {} |\n+---+---+", cells(r, "_", " | ")))),
    "ascii table" true |g| format!("+-------+-------+-------+\n{}+-------+-------+-------+\n", banded(g, "+-------+-------+-------+\n", |r| format!("| {} |", boxes(r, ".", " ", " | ")))),
    "spaces as blanks" true |g| banded(g, "|-------+-------+-------|\n", |r| format!("| {} |", boxes(r, " ", " ", " | "))),
    "spaces as blanks, no frame" false |g| banded(g, "------+-------+------\n", |r| boxes(r, " ", " ", " | ").trim_end().into()),
    "unicode table" true |g| format!("┌───┬───┐\n{}", lines(g, |r| format!("║ {} ║\n├───┼───┤", boxes(r, " ", " │ ", " ║ ")))),
    "markdown" true |g| format!("| A | B | C | D | E | F | G | H | I |\n{}|\n{}", "|:-:".repeat(9), lines(g, |r| format!("| {} |", cells(r, " ", " | ")))),
    "markdown, empty header" true |g| format!("{}|\n{}|\n{}", "|   ".repeat(9), "|---".repeat(9), lines(g, |r| format!("| {} |", cells(r, " ", " | ")))),
    "csv" true |g| lines(g, |r| cells(r, "", ",")),
    "csv with trailing commas" true |g| lines(g, |r| cells(r, "", ",") + ","),
    "csv with zeros and trailing commas" true |g| lines(g, |r| cells(r, "0", ",") + ","),
    "csv with spacers" true |g| banded(g, ",,,,,,,,\n", |r| cells(r, "", ",")),
    "quoted csv" true |g| lines(g, |r| format!("\"{}\"", cells(r, "", "\",\""))),
    "semicolons" true |g| lines(g, |r| cells(r, "", ";")),
    "tabs" false |g| lines(g, |r| cells(r, "", "\t")),
    "pandas" true |g| format!(",0,1,2,3,4,5,6,7,8\n{}", labelled(g, 0, |r| format!(",{}", cells(r, "0", ",")))),
    "pandas floats" true |g| format!(",0,1,2,3,4,5,6,7,8\n{}", labelled(g, 0, |r| r.iter().map(|c| if *c == '.' { ",".into() } else { format!(",{c}.0") }).collect())),
    "printed frame" true |g| format!("   1  2  3  4  5  6  7  8  9\n{}", labelled(g, 1, |r| format!("  {}", cells(r, "0", "  ")))),
    "counting header" true |g| format!("0,1,2,3,4,5,6,7,8\n{}", lines(g, |r| cells(r, "0", ","))),
    "python" true |g| format!("grid = [\n{}]\n", lines(g, |r| format!("    [{}],", cells(r, "None", ", ")))),
    "numpy" true |g| format!("[{}]\n", joined(g, "\n ", |r| format!("[{}]", cells(r, "0", " ")))),
    "numpy repr" true |g| format!("array([{}], dtype=int8)\n", joined(g, ",\n       ", |r| format!("[{}]", cells(r, "0", ", ")))),
    "json strings" true |g| format!("{{\"board\": [{}]}}\n", joined(g, ",", |r| format!("[\"{}\"]", cells(r, "", "\",\"")))),
    "json rows" true |g| format!("[{}]\n", joined(g, ", ", |r| format!("\"{}\"", cells(r, ".", "")))),
    "json rows, indented" true |g| format!("[\n{}\n]\n", joined(g, ",\n", |r| format!("  \"{}\"", cells(r, ".", "")))),
    "json indented" true |g| format!("[\n{}\n]\n", joined(g, ",\n", |r| format!("  [\n    {}\n  ]", cells(r, "null", ",\n    ")))),
    "flat json" true |g| format!("[{}]\n", joined(g, ",", |r| cells(r, "0", ","))),
    "flat json, indented" true |g| format!("[\n  {}\n]\n", joined(g, ",\n  ", |r| cells(r, "0", ",\n  "))),
    "flat json in rows" true |g| format!("[\n  {}\n]\n", joined(g, ",\n  ", |r| cells(r, "0", ", "))),
    "flat and spaced" true |g| joined(g, " ", |r| cells(r, "-1", " ")) + "\n",
    "one line" true |g| joined(g, "", |r| cells(r, ".", "")) + "\n",
    "one line with fields" true |g| format!("17,{},4.5 # by 2024\n", joined(g, "", |r| cells(r, "0", ""))),
    "xml" true |g| format!("<game data=\"{}\" />\n", joined(g, "", |r| cells(r, "0", ""))),
};
