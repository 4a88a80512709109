//! Tests `latchkey check`, `import`, `export` and `generate`, as a designer runs them.

use std::fs;

use serde_json::{Value, json};

use crate::desk::Desk;

const TRAP: &str = r#"// The key is best fetched first.
Level(
    name: "A \"trap\" <&> \\ /",
    keys: "q",
    map: [
        "********",
        "$..$.A$*",
        "********",
        "..a**$*B",
        "********",
    ],
)
"#;
const CASES: &str = "2\n3 3\n***\n.$A\n***\na\n1 2\n$.\n0\n";

fn objects(lines: &str) -> Vec<Value> {
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn one_level_gets_its_routes_the_worth_of_its_parts_and_warnings_in_place() {
    insta::assert_snapshot!(Desk::with(&[("trap.ron", TRAP)]).output(&["check", "trap.ron"]));
}

#[test]
fn several_levels_get_one_table() {
    let desk = Desk::with(&[("trap.ron", TRAP), ("cases.txt", CASES)]);
    insta::assert_snapshot!(desk.output(&["check", "trap.ron", "cases.txt"]));
}

#[test]
fn json_has_the_figures_and_keeps_a_name_as_text() {
    let report = &objects(&Desk::with(&[("trap.ron", TRAP)]).output(&["check", "trap.ron", "--json"]))[0];
    let fields = ["file", "name", "most_documents", "par", "proven", "greedy_steps"].map(|field| &report[field]);
    assert_eq!(json!(fields), json!(["trap.ron", "A \"trap\" <&> \\ /", 3, 20, true, 28]));
    assert_eq!(report["warnings"][1], "trap.ron:9:17: Door B has no key.");
    assert_eq!(
        report["worth"][1],
        json!({"without": "key a at 3,4", "most_documents": 2, "par": 8, "greedy_documents": 2, "greedy_steps": 8, "planner_documents": 2, "planner_steps": 8, "proven": true, "documents_proven": true})
    );
}

#[test]
fn check_goes_on_past_bad_files_and_then_fails() {
    let desk = Desk::with(&[("pack/1.ron", "(map: [\"#\"])"), ("pack/2.ron", TRAP), ("cases.txt", CASES)]);
    let outcome = desk.run(&["check", "pack", "missing.ron", "cases.txt", "--json"]);
    assert_eq!(outcome.status, Some(1));
    assert_eq!(objects(&outcome.out).iter().map(|report| &report["par"]).collect::<Vec<_>>(), [20, 4, 2]);
    assert!(outcome.errors.contains("1.ron:1:9") && outcome.errors.contains("cannot read missing.ron"));
}

#[test]
fn a_generated_level_says_how_to_make_it_again_and_passes_its_check() {
    let level = Desk::with(&[]).output(&["generate", "--seed", "7", "--difficulty", "easy"]);
    assert!(level.starts_with("// latchkey generate --seed 7 --difficulty easy\n"), "{level}");
    let report = &objects(&Desk::with(&[("new.ron", &level)]).output(&["check", "new.ron", "--json"]))[0];
    assert_eq!((&report["proven"], &report["warnings"]), (&json!(true), &json!([])));
}

#[test]
fn generate_refuses_a_seed_or_difficulty_that_is_none() {
    for (seed, difficulty) in [("-1", "easy"), ("18446744073709551616", "easy"), ("1", "brutal")] {
        let outcome = Desk::with(&[]).run(&["generate", "--seed", seed, "--difficulty", difficulty]);
        assert_eq!((outcome.status, outcome.out.as_str()), (Some(2), ""));
    }
}

#[test]
fn import_and_export_give_back_the_contest_file() {
    let desk = Desk::with(&[("Ada's & Co.txt", CASES)]);
    assert_eq!(desk.output(&["import", "Ada's & Co.txt", "new/pack"]).lines().count(), 2);
    let first = fs::read_to_string(desk.0.path().join("new/pack/ada-s-co-1.ron")).unwrap();
    assert!(first.contains("name: \"Ada's & Co 1\""), "{first}");
    assert_eq!(desk.output(&["export", "new/pack"]), CASES);
}

#[test]
fn import_writes_nothing_if_a_name_is_taken_or_a_case_is_bad() {
    let desk = Desk::with(&[("cases.txt", CASES), ("bad.txt", &CASES.replace("$.", "$#")), ("pack/cases-2.ron", TRAP)]);
    for file in ["cases.txt", "bad.txt"] {
        assert_eq!(desk.run(&["import", file, "pack"]).status, Some(1));
        assert_eq!(fs::read_dir(desk.0.path().join("pack")).unwrap().count(), 1);
    }
    assert_eq!(fs::read_to_string(desk.0.path().join("pack/cases-2.ron")).unwrap(), TRAP);
}

#[cfg(unix)]
#[test]
fn no_escape_code_and_no_direction_override_reaches_the_terminal() {
    let (name, bad) = ("p/a\u{1b}[2J\u{9b}.ron", "p/b\u{1b}]0;x\u{7}\u{202e}.ron");
    let desk = Desk::with(&[(name, "(name: \"a\u{202e}b\", map: [\"$A\"])"), (bad, "(map: [\"\u{202e}\"])")]);
    for arguments in
        [&["check", "p"][..], &["check", name], &["solve", bad], &["route", name, bad], &["play", bad], &["pack", name]]
    {
        let outcome = desk.run(arguments);
        let said = outcome.out + &outcome.errors;
        assert!(!said.is_empty() && !said.contains(['\u{1b}', '\u{9b}', '\u{7}', '\u{202e}']), "{said:?}");
    }
    let json = desk.run(&["check", name, "--json"]).out;
    let line: serde_json::Value = serde_json::from_str(&json).unwrap();
    assert_eq!((json.is_ascii(), line["file"].as_str(), line["name"].as_str()), (true, Some(name), Some("a\u{202e}b")));
}
