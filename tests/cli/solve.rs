//! Tests `latchkey solve`, and what all commands share: inputs, limits and exit statuses.

use std::fs::File;
use std::io::Write;

use crate::desk::Desk;

const SAMPLE: &str = include_str!("../fixtures/sample.txt");

#[test]
fn solve_answers_as_the_judge_expects_from_a_file_a_pack_or_standard_input() {
    let desk =
        Desk::with(&[("sample.in", SAMPLE), ("pack/10.ron", "(map: [\"$$\"])"), ("pack/2.ron", "(map: [\"$\"])")]);
    assert_eq!(desk.output(&["solve", "sample.in"]), "3\n1\n0\n");
    assert_eq!(desk.output(&["solve", "pack"]), "1\n2\n");
    assert_eq!(desk.run_on(&["solve"], format!("\u{feff}\n {SAMPLE}").as_bytes()).out, "3\n1\n0\n");
    assert_eq!(desk.run_on(&["solve", "-"], b"// A draft\n(map: [\"$\"])").out, "1\n");
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let desk = Desk::with(&[]);
    let mut child = desk.spawn(&["solve"]);
    drop(child.stdout.take());
    child.stdin.take().unwrap().write_all(SAMPLE.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}

#[test]
fn a_file_at_the_size_limit_is_read_and_one_byte_more_is_refused_by_name() {
    let (desk, mut input) = (Desk::with(&[]), b"1 1\n$".to_vec());
    input.resize(32 << 20, b'\n');
    assert_eq!(desk.run_on(&["solve"], &input).out, "1\n");
    input.push(b'\n');
    File::create(desk.0.path().join("huge.txt")).unwrap().set_len(1 << 33).unwrap();
    for outcome in [desk.run_on(&["solve"], &input), desk.run(&["solve", "huge.txt"])] {
        assert!(outcome.status == Some(1) && outcome.errors.contains("limit of 32 MiB"), "{}", outcome.errors);
    }
}

#[test]
fn bad_input_is_one_message_and_status_1_and_bad_usage_is_status_2() {
    let desk = Desk::with(&[("bad.ron", "(map: [\"#\"])"), ("sample.txt", SAMPLE), ("empty/notes.txt", "")]);
    let mut mistakes: Vec<(&[&str], &str)> = vec![
        (&["solve", "bad.ron"], "bad.ron:1:9"),
        (&["solve", "none.ron"], "cannot read none.ron"),
        (&["solve", "empty"], "holds no levels"),
        (&["edit", "bad.ron"], "bad.ron:1:9"),
        (&["play", "none.ron"], "cannot read none.ron"),
        (&["play", "sample.txt", "--level", "4"], "from 1 to 3"),
    ];
    // On other systems there is always a display, so these commands would open a window.
    if cfg!(target_os = "linux") {
        mistakes.extend([(&["play", "bad.ron"][..], "bad.ron:1:9"), (&[], "window")]);
    }
    for (arguments, cause) in mistakes {
        let outcome = desk.run(arguments);
        assert_eq!((outcome.status, outcome.out.as_str()), (Some(1), ""), "{arguments:?}");
        assert!(outcome.errors.contains(cause) && outcome.errors.matches("error:").count() == 1, "{}", outcome.errors);
    }
    assert_eq!(desk.run(&["solve", "--fast"]).status, Some(2));
    assert_eq!(desk.output(&["--version"]), concat!("latchkey ", env!("CARGO_PKG_VERSION"), "\n"));
}
