use crate::*;

fn pdf(folder: &Path) -> String {
    String::from_utf8_lossy(&std::fs::read(folder.join("out.pdf")).unwrap()).into()
}

#[test]
fn puzzles_come_first_and_answers_last() {
    let folder = folder_with(&[("in.txt", &format!("{CLASSIC}\n").repeat(7))]);
    let run = run_in(
        folder.path(),
        &[
            "sheet",
            "in.txt",
            "-o",
            "out.pdf",
            "--per-page",
            "2",
            "--paper",
            "letter",
            "--solutions",
            "--title",
            "Cafe\u{301} (1\\",
        ],
    );
    assert_has(&run.err, &["7 puzzles on 6 pages"]);
    // The title, in hexadecimal Windows-1252.
    assert_has(
        &pdf(folder.path()),
        &["%PDF", "/Count 6", "/MediaBox [0 0 612 792]", "<436166E92028315C>", "(easy)"],
    );
}

#[test]
fn improper_puzzles_are_reported_and_left_out() {
    let folder = folder_with(&[("in.txt", &format!("{TWO_SOLUTIONS}\n{CLASSIC}\n"))]);
    let run = run_in(folder.path(), &["sheet", "in.txt", "-o", "out.pdf"]);
    assert_has(&run.err, &["in.txt:1: multiple", "1 puzzle on 1 page"]);
    assert_eq!(run.code, 1);
}

#[test]
fn a_file_is_replaced_only_by_force_and_never_in_part() {
    let folder = folder_with(&[("out.pdf", "old")]);
    let failures = [
        (&[CLASSIC][..], "--force"),
        (&[CLASSIC, "--force", "--title", "数"], "'数' (U+6570)"),
        (&[CLASHING, "--force"], "not written"),
    ];
    for (arguments, message) in failures {
        let run = run_in(folder.path(), &[&["sheet", "-o", "out.pdf"], arguments].concat());
        assert_has(&run.err, &[message]);
        assert_eq!(
            (run.code > 0, pdf(folder.path()), folder.path().read_dir().unwrap().count()),
            (true, "old".into(), 1)
        );
    }
    assert_eq!(run_in(folder.path(), &["sheet", "-o", "out.pdf", "--force", CLASSIC]).code, 0);
    assert_has(&pdf(folder.path()), &["%PDF", "%%EOF"]);
}
