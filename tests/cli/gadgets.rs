//! Tests the commands on levels with gadgets.

use serde_json::{Value, json};

use crate::desk::Desk;

/// A level with one pick and two doors. Spending the pick on the nearer door leaves two documents behind the other.
const PICK: &str = r#"(map: [
    "*******",
    "/.A$***",
    "*.*****",
    "*.B$.$*",
    "*******",
])"#;

fn fields<const N: usize>(line: &str, names: [&str; N]) -> Value {
    let object: Value = serde_json::from_str(line).unwrap();
    names.iter().map(|&name| object[name].clone()).collect()
}

#[test]
fn solve_route_and_check_agree_and_the_greedy_player_has_no_steps_without_most_documents() {
    let desk = Desk::with(&[("pick.ron", PICK)]);
    assert_eq!(desk.output(&["solve", "pick.ron"]), "2\n");
    let route = desk.output(&["route", "pick.ron", "--json"]);
    assert_eq!(fields(&route, ["documents", "steps", "proven", "documents_proven"]), json!([2, 16, true, true]));
    let names = ["most_documents", "planner_documents", "planner_steps", "greedy_documents", "greedy_steps"];
    assert_eq!(fields(&desk.output(&["check", "pick.ron", "--json"]), names), json!([2, 2, 16, 1, null]));
}

#[test]
fn the_planner_makes_par_without_gadgets() {
    let line = Desk::with(&[("a.ron", r#"(map: ["$.$"])"#)]).output(&["check", "a.ron", "--json"]);
    assert_eq!(fields(&line, ["par", "planner_steps", "planner_documents"]), json!([4, 4, 2]));
}

#[test]
fn score_names_the_move_that_lost_a_document_and_what_blocks_a_move() {
    let desk = Desk::with(&[("pick.ron", PICK), ("shutter.ron", r#"(map: ["!"])"#)]);
    let printed = desk.output(&["score", "pick.ron", "DDRRRRLLLL"]);
    assert!(
        printed.contains("1 document at step 3. Spending a lockpick here left too few for this document."),
        "{printed}"
    );
    assert!(printed.contains("Pick door B first. (at 3,4)"), "{printed}");
    assert!(desk.run(&["score", "shutter.ron", "RDUD"]).errors.contains("a shutter that has closed"));
}

#[test]
fn contest_files_neither_take_nor_give_gadgets() {
    let desk = Desk::with(&[("pick.ron", PICK), ("cases.txt", "1\n1 2\n$%\n0\n")]);
    for (arguments, place, name) in
        [(["export", "pick.ron"], "pick.ron:3:6", "lockpick"), (["solve", "cases.txt"], "cases.txt:3:2", "switch")]
    {
        let outcome = desk.run(&arguments);
        assert_eq!((outcome.status, outcome.out.as_str()), (Some(1), ""));
        assert!(outcome.errors.contains(place) && outcome.errors.contains(name), "{}", outcome.errors);
    }
}

#[test]
fn what_time_ran_out_for_is_not_called_proven_anywhere() {
    // The corridors can be walked in any order, and only trying every set of them shows that the prize is a trap.
    let rows = [["!$!", "***"].repeat(40), vec!["*&*", "*-*"]].concat();
    let desk = Desk::with(&[("big.ron", &format!("(map: {rows:?})"))]);
    let run = |command: &str| {
        desk.run(&[&command.split(' ').collect::<Vec<_>>()[..], &["big.ron", "--time-limit", "0.05"]].concat())
    };
    let solved = run("solve");
    assert_eq!((solved.status, solved.out.as_str()), (Some(1), ""));
    for words in ["could not be proven", "latchkey route", "--time-limit"] {
        assert!(solved.errors.contains(words), "{}", solved.errors);
    }
    let score = |more: &[&str]| desk.output(&[&["score", "big.ron", "DRRRR", "--time-limit", "0.05"], more].concat());
    assert_eq!(fields(&score(&["--json"]), ["documents", "documents_proven", "stars"]), json!([1, false, null]));
    assert!(score(&[]).contains("Stars: none yet"));
    assert!(run("route").out.contains("more documents may be possible"));
    assert_eq!(
        fields(&run("check --json").out, ["proven", "documents_proven", "planner_steps"]),
        json!([false, false, null])
    );
}

#[test]
fn generate_names_its_flags_and_draw_shows_the_level() {
    let text = Desk::with(&[]).output(&["generate", "--seed", "3", "--difficulty", "easy", "--gadgets"]);
    assert!(text.starts_with("// latchkey generate --seed 3 --difficulty easy --gadgets\n"));
    let desk = Desk::with(&[("pick.ron", PICK), ("plain.ron", &PICK.replace('/', "."))]);
    let [with, without] = ["pick", "plain"].map(|name| {
        desk.output(&["draw", &format!("{name}.ron"), "out.svg"]);
        std::fs::read_to_string(desk.0.path().join("out.svg")).unwrap().matches("<use ").count()
    });
    assert_eq!(with, without + 1);
}

#[test]
fn a_search_that_runs_out_of_time_is_not_reported_as_documents_lost() {
    let rows = [["!$!", "***"].repeat(40), vec!["*&*", "*-*"]].concat();
    let desk = Desk::with(&[("big.ron", &format!("(map: {rows:?})"))]);
    let printed = desk.output(&["check", "big.ron", "--time-limit", "0.3"]);
    assert!(printed.contains("Without") && !printed.contains("documents lost"), "{printed}");
}

#[test]
fn the_parts_are_tried_even_where_the_planner_cannot_finish() {
    let rows =
        [vec!["*".repeat(13), format!("!{}!", "$".repeat(11))], vec![format!("*{}*", "$".repeat(11)); 4]].concat();
    let desk = Desk::with(&[("hall.ron", &format!("(map: {:?})", [rows, vec!["*".repeat(13)]].concat()))]);
    let report: Value = serde_json::from_str(&desk.output(&["check", "hall.ron", "--json"])).unwrap();
    assert_eq!((&report["proven"], &report["planner_steps"]), (&json!(true), &json!(null)));
    assert_eq!(report["worth"].as_array().unwrap().len(), 4);
}
