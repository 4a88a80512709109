//! Tests the commands on levels with guards.

use serde_json::{Value, json};

use crate::desk::Desk;

/// The thief shows themselves at one door, robs through the other, and leaves with the guard on their heels.
const WRONG_DOOR: &str = "*******\n**$****\n**?....\n**.****\n**..***\n***.***\n";

fn parsed(line: &str) -> Value {
    serde_json::from_str(line).unwrap()
}

#[test]
fn a_bare_plan_with_a_guard_is_solved_checked_and_scored() {
    let desk = Desk::with(&[("door.txt", WRONG_DOOR)]);
    let report = parsed(&desk.output(&["check", "door.txt", "--json"]));
    assert_eq!(json!([report["par"], report["proven"], report["warnings"]]), json!([14, true, []]));
    assert!(report["bits"].as_f64().unwrap() > 1.0);
    let without = report["worth"].as_array().unwrap().iter().find(|it| it["without"] == "guard at 3,3").unwrap();
    assert_eq!(without["par"], 12);
    assert!(desk.output(&["score", "door.txt", report["moves"].as_str().unwrap()]).contains("Stars: 3 of 3"));
    let caught = desk.run(&["score", "door.txt", "RRRRRRRRDDDLLL"]);
    assert!(
        caught.errors.contains("move 14 (`L`) is blocked by a guard, who would catch the thief"),
        "{}",
        caught.errors
    );
}

#[test]
fn a_ninth_guard_is_refused_and_contest_files_hold_none() {
    let desk = Desk::with(&[
        ("door.txt", WRONG_DOOR),
        ("many.ron", "(map: [\n\"$????\",\n\"?????\"])"),
        ("many.txt", "$????\n?????\n"),
        ("cases.txt", "1\n1 2\n$?\n0\n"),
    ]);
    for (arguments, place, words) in [
        (["check", "many.ron"], "many.ron:3:6", "9 guards, and the limit is 8"),
        (["route", "many.txt"], "many.txt:2:5", "9 guards, and the limit is 8"),
        (["export", "door.txt"], "door.txt:3:3", "a contest file cannot hold this guard"),
        (["solve", "cases.txt"], "cases.txt:3:2", "contest files hold no guards"),
    ] {
        let outcome = desk.run(&arguments);
        assert!(
            outcome.status == Some(1) && outcome.errors.contains(place) && outcome.errors.contains(words),
            "{}",
            outcome.errors
        );
    }
}

#[test]
fn a_generated_level_with_guards_passes_its_check_and_survives_a_link() {
    let level = Desk::with(&[]).output(&["generate", "--guards", "--seed", "42", "--difficulty", "easy"]);
    let desk = Desk::with(&[("a.ron", &level)]);
    let link = desk.output(&["link", "a.ron", "--site", "here/"]);
    std::fs::write(desk.0.path().join("link.txt"), link).unwrap();
    let [direct, linked] = ["a.ron", "link.txt"].map(|file| parsed(&desk.output(&["route", file, "--json"])));
    assert!(level.contains('?') && direct["proven"] == true && direct == linked);
}

#[test]
fn a_picture_shows_the_guards_walk_only_with_the_route() {
    let desk = Desk::with(&[("door.txt", WRONG_DOOR)]);
    let has_walk = |more: &[&str]| {
        desk.output(&[&["draw", "door.txt", "a.svg"], more].concat());
        std::fs::read_to_string(desk.0.path().join("a.svg")).unwrap().contains(r##"stroke="#b3141f""##)
    };
    assert_eq!([has_walk(&[]), has_walk(&["--route"])], [false, true]);
}
