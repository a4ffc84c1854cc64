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
    // Only the table from glyphs to characters has the title's é and backslash in readable form.
    let parts =
        ["%PDF", "/Count 6", "/MediaBox [0 0 612 792]", "+DejaVuSans", "/FontFile2", "<00E9>", "<005C>"];
    assert_has(&pdf(folder.path()), &parts);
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

#[test]
fn each_level_of_a_book_starts_a_page() {
    let pages = |levels: &str, count: &str| {
        let puzzles = run(&["generate", "-d", levels, "-n", count], "").out;
        let mut child = command(&["sheet", "-o", "-", "--paper", "a5", "--per-page", "4"]).spawn().unwrap();
        child.stdin.take().unwrap().write_all(puzzles.as_bytes()).unwrap();
        let printed = child.wait_with_output().unwrap().stdout;
        assert!(printed.starts_with(b"%PDF"));
        String::from_utf8_lossy(&printed).matches("/MediaBox [0 0 419.53 595.28]").count()
    };
    assert_eq!(
        [pages("easy,hard", "2"), pages("easy,hard,easy", "2"), pages("easy,hard,easy", "1")],
        [2, 3, 1]
    );
}

#[test]
fn svg_is_a_file_a_puzzle_with_its_title_as_text() {
    let killer = std::fs::read_to_string("puzzles/killer.txt").unwrap();
    let folder = folder_with(&[("in.txt", &format!("{CLASSIC}\n\n{killer}"))]);
    let arguments = ["sheet", "in.txt", "-o", "p.svg", "--solutions", "--title", "<b>Łódź & 数"];
    assert_has(&run_in(folder.path(), &arguments).err, &["p-1.svg to p-2-solution.svg: 2 puzzles"]);
    let read = |name: &str| std::fs::read_to_string(folder.path().join(name)).unwrap();
    assert_has(
        &read("p-2.svg"),
        &["<svg", ">&lt;b&gt;Łódź &amp; 数</text>", ">killer</text>", "stroke-dasharray"],
    );
    assert_eq!(["p-1.svg", "p-1-solution.svg"].map(|name| read(name).matches("middle").count()), [30, 81]);
    assert_has(&run_in(folder.path(), &arguments).err, &["p-1.svg: the file exists"]);
    run_in(folder.path(), &["sheet", CLASSIC, "-o", "one.svg"]);
    assert_has(&read("one.svg"), &[">easy</text>"]);
}

#[test]
fn what_cannot_be_shown_is_refused() {
    let folder = folder_with(&[]);
    for (arguments, cause) in [
        (
            &[".Shape~4x4.Cage~3~R1C1~R1C2.Thermo~R2C1~R3C1.~R4C4_2", "-o", "p.pdf"][..],
            "cannot show the thermometer rule",
        ),
        (&[".Shape~4x4.Cage~3~R1C1~R2C2", "-o", "p.pdf"], "several pieces"),
        (&[CLASSIC, "-o", "p.png"], "ends in .pdf or .svg"),
        (&[CLASSIC, "-o", "p.pdf", "--title", "סודוקו"], "U+05E1"),
    ] {
        let refused = run_in(folder.path(), &[&["sheet"], arguments].concat());
        assert_has(&refused.err, &[cause]);
        assert_eq!((refused.code, folder.path().read_dir().unwrap().count()), (2, 0));
    }
}
