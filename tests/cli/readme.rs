//! Runs the examples in the README and the manual, and compares what they print.

use crate::*;

/// Without the figures that change from run to run, and the spaces that align them.
fn steady(text: &str) -> Vec<String> {
    let words: Vec<&str> = text.split_whitespace().collect();
    let is_unit = |index: usize| {
        words.get(index).is_some_and(|word| ["ns", "µs", "ms", "s"].contains(&word.trim_end_matches(',')))
    };
    let kept =
        (0..words.len()).filter(|&index| !is_unit(index) && !is_unit(index + 1)).map(|index| words[index]);
    kept.map(|word| {
        word.split_inclusive("_ns\":")
            .enumerate()
            .map(|(part, text)| if part == 0 { text } else { text.trim_start_matches(char::is_numeric) })
            .collect()
    })
    .collect()
}

/// In a `console` block, `$` starts a command, and a line `...` stands for lines left out.
/// Every command of a pipeline must succeed.
#[cfg(unix)]
#[test]
fn every_example_prints_what_it_shows() {
    let folder = folder_with(&[]);
    std::os::unix::fs::symlink(Path::new("puzzles").canonicalize().unwrap(), folder.path().join("puzzles"))
        .unwrap();
    let path =
        format!("{}:{}", Path::new(BINARY).parent().unwrap().display(), std::env::var("PATH").unwrap());
    let pages = std::fs::read_dir("docs")
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|page| page.extension().unwrap() == "md");
    let mut examples = 0;
    for text in pages.chain(["README.md".into()]).map(|page| std::fs::read_to_string(page).unwrap()) {
        for example in text
            .split("```console")
            .skip(1)
            .flat_map(|block| block.split("```").next().unwrap().split("\n$ ").skip(1))
        {
            let (line, shown) = example.split_once('\n').unwrap_or((example, ""));
            let output = Command::new("bash")
                .args(["-c", &format!("set -o pipefail; exec 2>&1; {line}")])
                .current_dir(folder.path())
                .env("PATH", &path)
                .output()
                .unwrap();
            assert_eq!(output.status.code(), Some(0), "{line}");
            let printed = steady(&String::from_utf8(output.stdout).unwrap()).join(" ");
            let parts: Vec<String> =
                format!("\n{shown}\n").split("\n...\n").map(|part| steady(part).join(" ")).collect();
            match &parts[..] {
                [whole] => assert_eq!(printed, *whole, "{line}"),
                parts => assert_has(&printed, &parts.iter().map(String::as_str).collect::<Vec<_>>()),
            }
            examples += 1;
        }
    }
    assert!(examples > 5);
}
