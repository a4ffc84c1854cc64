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

#[test]
fn an_empty_title_is_none() {
    let folder = folder_with(&[]);
    run_in(folder.path(), &["sheet", CLASSIC, "-o", "a.pdf", "--title", ""]);
    run_in(folder.path(), &["sheet", CLASSIC, "-o", "b.pdf"]);
    assert!(
        std::fs::read(folder.path().join("a.pdf")).unwrap()
            == std::fs::read(folder.path().join("b.pdf")).unwrap()
    );
}

#[cfg(unix)]
#[test]
fn force_spares_the_input_and_keeps_the_mode() {
    use std::os::unix::fs::PermissionsExt;
    let folder = folder_with(&[("in.pdf", CLASSIC), ("out.pdf", "%PDF")]);
    for input in ["in.pdf", "."] {
        let run = run_in(folder.path(), &["sheet", input, "-o", "./in.pdf", "--force"]);
        assert_has(&run.err, &["one of the inputs"]);
        assert_eq!(
            (run.code, std::fs::read_to_string(folder.path().join("in.pdf")).unwrap().as_str()),
            (2, CLASSIC)
        );
    }
    let out = folder.path().join("out.pdf");
    std::fs::set_permissions(&out, PermissionsExt::from_mode(0o666)).unwrap();
    assert_eq!(run_in(folder.path(), &["sheet", ".", "-o", "out.pdf", "--force"]).code, 0);
    assert_eq!(out.metadata().unwrap().permissions().mode() & 0o777, 0o666);
}
