//! Tests what `latchkey check` finds for a designer, packs in one file, and bare plans as input.

use std::fs;
use std::io::{BufRead, BufReader};

use serde_json::{Value, json};

use crate::desk::Desk;

const CELLAR: &str = "***!***\n*.$!..*\n*.***.*\n*.!$..*\n*!*****\n";

fn objects(lines: &str) -> Vec<Value> {
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn checked(plan: &str, flags: &[&str]) -> Value {
    objects(&Desk::with(&[("plan.txt", plan)]).output(&[&["check", "plan.txt", "--json"], flags].concat())).remove(0)
}

#[test]
fn a_grid_as_it_is_posted_is_a_level() {
    let outcome = Desk::with(&[]).run_on(&["route", "--json"], b"#####\n..a$#\n#####\n");
    let route = &objects(&outcome.out)[0];
    assert_eq!(json!([route["documents"], route["steps"]]), json!([1, 8]));
}

#[test]
fn plans_at_par_and_the_runner_up_come_with_routes_that_score_so() {
    let plan = "*******\n.$.$.$.\n*******\n";
    let (report, desk) = (checked(plan, &[]), Desk::with(&[("plan.txt", plan)]));
    assert_eq!(json!([report["par"], report["plans_at_par"], report["runner_up"]]), json!([8, 2, 12]));
    for (moves, steps) in [(&report["other_plans"][0], 8), (&report["runner_up_moves"], 12)] {
        assert_ne!(moves, &report["moves"]);
        let score = &objects(&desk.output(&["score", "plan.txt", moves.as_str().unwrap(), "--json"]))[0];
        assert_eq!(json!([score["documents"], score["steps"]]), json!([3, steps]));
    }
}

#[test]
fn a_decoy_has_its_price_and_a_cupboard_is_untouched() {
    let report = checked("*******\n...$*B*\n*.*.***\n*b*.***\n*******\n", &[]);
    let decoy = report["worth"].as_array().unwrap().iter().find(|it| it["without"] == "key b at 2,4").unwrap();
    assert_eq!(json!([decoy["par"], decoy["fetching_steps"]]), json!([8, 12]));
    assert_eq!(report["untouched"], json!([[6, 2], [4, 3], [4, 4]]));
}

#[test]
fn a_solution_that_is_illegal_or_beaten_fails_the_check_with_the_short_cut() {
    let outcome = |solution: &str| {
        let level = format!("(map: [\"****\", \"..$.\", \"****\"], solution: \"{solution}\")");
        Desk::with(&[("hall.ron", &level)]).run(&["check", "hall.ron"])
    };
    assert_eq!(outcome("rrrrr dd ll rr").status, Some(0));
    let failures = ["DDRRRLLL", "DDRU", "DDRRR", "DDRL", "DDx"].map(outcome);
    assert!(failures.iter().all(|it| it.status == Some(1) && it.out.contains("solution    fails")));
    insta::assert_snapshot!(failures.map(|it| it.errors).join("\n"));
}

#[test]
fn each_suggested_map_has_the_figures_that_are_claimed_for_it() {
    let report = checked(&CELLAR.replace(".!$", "..$"), &["--suggest", "--time-limit", "600"]);
    let suggestions = report["suggestions"].as_array().unwrap();
    assert!(!suggestions.is_empty() && report["suggestions_untried"] == 0);
    for suggestion in suggestions {
        let rows: Vec<_> = suggestion["map"].as_array().unwrap().iter().map(|row| row.as_str().unwrap()).collect();
        let own = checked(&rows.join("\n"), &[]);
        assert_eq!(own["proven"], true);
        for field in ["par", "greedy_steps", "planner_documents", "planner_steps"] {
            assert_eq!(own[field], suggestion[field], "{field} after {}", suggestion["change"]);
        }
    }
}

#[test]
fn watch_reports_after_each_save_and_outlives_a_broken_one() {
    let desk = Desk::with(&[("plan.txt", "*$*\n")]);
    let mut child = desk.spawn(&["check", "plan.txt", "--watch", "--json"]);
    let mut reports =
        BufReader::new(child.stdout.take().unwrap()).lines().map(|line| objects(&line.unwrap()).remove(0));
    let mut messages = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    assert_eq!(reports.next().unwrap()["par"], 2);
    fs::write(desk.0.path().join("plan.txt"), "*@*\n").unwrap();
    assert!(messages.any(|line| line.contains("plan.txt:1:2")));
    fs::write(desk.0.path().join("plan.txt"), CELLAR).unwrap();
    assert_eq!(reports.next().unwrap()["par"], 18);
    child.kill().and_then(|()| child.wait()).unwrap();
}

#[test]
fn a_folder_and_its_pack_hold_the_same_levels_and_a_pack_packs_to_itself() {
    let desk = Desk::with(&[
        ("night-work/1-town/2-hut.ron", r#"(name: "\"Hut\" <&>", keys: "a", map: ["A$"], hints: ["One."])"#),
        ("night-work/1-town/10-mill.ron", r#"(author: "Bo", map: ["!$"], theme: "brick")"#),
        ("night-work/1-town/side-jobs/shed.ron", "$$"),
        ("night-work/2-port/dock.ron", r#"(map: ["$"], solution: "DRL")"#),
    ]);
    let pack = desk.output(&["pack", "night-work", "--author", "Ada"]);
    insta::assert_snapshot!(pack);
    fs::write(desk.0.path().join("pack.ron"), &pack).unwrap();
    assert_eq!(desk.output(&["pack", "pack.ron"]), pack);
    assert_eq!(desk.output(&["route", "pack.ron"]), desk.output(&["route", "night-work"]));
}
