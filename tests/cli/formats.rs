//! A snapshot of each output format, on one puzzle of each status.

use crate::*;

fn steady(text: &str) -> String {
    let text = without_times(text);
    let lines = text.lines().map(|line| {
        if let Some((start, rest)) = line.split_once("\"elapsed_ns\":") {
            return format!("{start}\"elapsed_ns\":{}\n", rest.trim_start_matches(char::is_numeric));
        }
        let mut fields: Vec<&str> = line.split(',').collect();
        if line.starts_with("stdin,") {
            fields[6] = "";
        }
        // Which puzzle is the slowest changes from run to run.
        fields.join(",").split(" (stdin:").next().unwrap().to_owned() + "\n"
    });
    lines.collect()
}

#[test]
fn each_format_is_as_it_was() {
    let wrong = ANSWER.replacen("534", "543", 1);
    let input = format!("{CLASSIC}\n{TWO_SOLUTIONS}\n{CLASHING}\n{CLASSIC} {wrong}\n{}\n", &CLASSIC[1..]);
    let few_steps = format!("{}\n{CLASHING}\n", ANSWER.replacen(['5', '3'], ".", 3));
    for (command, formats, input) in [
        ("solve", &["grid", "line", "json", "csv"][..], &input),
        ("rate", &["text", "json"], &input),
        ("hint", &["text", "json"], &few_steps),
        ("explain", &["text", "json"], &few_steps),
    ] {
        for format in formats {
            let run = run(&[command, "--format", format], input);
            insta::assert_snapshot!(
                format!("{command}_{format}"),
                format!("{}--\n{}exit {}", steady(&run.out), run.err, run.code)
            );
        }
    }
}
