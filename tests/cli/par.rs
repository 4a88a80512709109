//! Tests `latchkey route` and `latchkey score`, as a user runs them.

use serde_json::{Value, json};

use crate::desk::{Desk, Outcome};

/// Two levels in the contest format. The first has a par of 12 steps, by [`PAR_ROUTE`]. The second has nothing to take.
const CASES: &str = "2\n3 11\n***********\n..$.C.a.$.A\n***********\nc\n3 3\n***\n*$*\n***\n0\n";
const PAR_ROUTE: &str = "DDRRRRRRRRRRRR";

/// Runs the binary in a folder where `cases.txt` holds [`CASES`].
fn latchkey(arguments: &[&str], input: &str) -> Outcome {
    Desk::with(&[("cases.txt", CASES)]).run_on(arguments, input.as_bytes())
}

fn objects(arguments: &[&str], input: &str) -> Vec<Value> {
    let outcome = latchkey(&[arguments, &["--json"]].concat(), input);
    assert_eq!((outcome.status, outcome.errors.as_str()), (Some(0), ""));
    outcome.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn route_prints_par_and_its_moves_for_each_level() {
    let expected = [
        json!({"level": 1, "documents": 2, "steps": 12, "proven": true, "documents_proven": true, "lower_bound": 12, "moves": PAR_ROUTE}),
        json!({"level": 2, "documents": 0, "steps": 0, "proven": true, "documents_proven": true, "lower_bound": 0, "moves": ""}),
    ];
    assert_eq!(objects(&["route", "cases.txt"], ""), expected);
    assert_eq!(objects(&["route"], CASES), expected);
    let text = latchkey(&["route", "cases.txt"], "").out;
    assert!(text.starts_with(&format!("Level 1: 2 documents in 12 steps, proven shortest\n{PAR_ROUTE}\n")), "{text}");
}

#[test]
fn score_awards_stars_against_par() {
    let expected = json!({
        "documents": 2, "most_documents": 2, "steps": 12, "par": 12, "proven": true, "lower_bound": 12, "stars": 3,
        "documents_proven": true, "losses": [], "losses_complete": true
    });
    assert_eq!(objects(&["score", "cases.txt", PAR_ROUTE], ""), [expected]);
    for (route, stars) in [("DDRLRRRRRRRRRRRR", 2), ("DDRRRRRRRRRLLLLLLLLL", 1), ("DDRRRLLL", 0), ("", 0)] {
        assert_eq!(objects(&["score", "cases.txt", route], "")[0]["stars"], stars, "{route}");
    }
}

#[test]
fn score_explains_what_was_left() {
    let text = latchkey(&["score", "cases.txt", "", "--level", "2"], "").out;
    assert!(text.ends_with("Stars: 3 of 3\nLeft:  One is walled in.\n"), "{text}");
}

#[test]
fn a_route_is_read_as_people_paste_it() {
    let pasted = "\u{feff}dd rrrr\r\n\tRRRR rrrr\r\n";
    assert_eq!(objects(&["score", "cases.txt", "-"], pasted)[0]["stars"], 3);
    assert_eq!(objects(&["score", "cases.txt", pasted], "")[0]["stars"], 3);
    assert_eq!(objects(&["score", "-", pasted], CASES)[0]["stars"], 3);
}

#[test]
fn a_faulty_route_is_refused_by_its_move() {
    for (route, message) in [
        ("DD RX", "move 4 is `X`"),
        ("DDRU", "move 4 (`U`) is blocked by a wall"),
        ("U", "move 1 (`U`) is blocked by the street's outer edge"),
        ("RRRRRRRRRRRRDDL", "move 15 (`L`) is blocked by the locked door A"),
        ("DDRR", "ends inside the building, after move 4"),
    ] {
        let outcome = latchkey(&["score", "cases.txt", route], "");
        assert_eq!((outcome.status, outcome.out.as_str()), (Some(1), ""));
        assert!(outcome.errors.contains(message), "{}", outcome.errors);
    }
}

#[test]
fn an_unproven_par_says_so_and_yields_to_a_better_route() {
    // With no time, the solver finds only its first route on this large level, which goes for the nearest document.
    let tile = |x: usize, y: usize| if (x * 7 + y * y * 13) % 601 == 5 { '$' } else { '.' };
    let rows: String = (0..41).flat_map(|y| (0..300).map(move |x| tile(x, y)).chain(['\n'])).collect();
    let level = format!("1\n41 300\n{rows}0\n");
    let first = &objects(&["route", "--time-limit", "0"], &level)[0];
    let best = &objects(&["route", "--time-limit", "600"], &level)[0];
    assert_eq!((&first["proven"], &best["proven"]), (&json!(false), &json!(true)));
    assert!(first["steps"].as_u64() > best["steps"].as_u64());
    assert!(latchkey(&["route", "--time-limit", "0"], &level).out.contains("best known"));

    let scored = &objects(&["score", "-", best["moves"].as_str().unwrap(), "--time-limit", "0"], &level)[0];
    assert_eq!((&scored["par"], &scored["proven"], &scored["stars"]), (&best["steps"], &json!(false), &json!(3)));
}

#[test]
fn a_level_that_is_not_there_is_bad_input() {
    let outcome = latchkey(&["score", "cases.txt", "", "--level", "3"], "");
    assert_eq!(outcome.status, Some(1));
    assert!(outcome.errors.contains("no level 3 in cases.txt") && outcome.errors.contains("from 1 to 2"));
}

#[test]
fn senseless_arguments_are_bad_usage() {
    for limit in ["-1", "NaN", "inf", "1e30", "soon", ""] {
        assert_eq!(latchkey(&["route", "cases.txt", "--time-limit", limit], "").status, Some(2), "{limit}");
    }
    assert_eq!(latchkey(&["score", "cases.txt", "", "--level", "0"], "").status, Some(2));
    assert_eq!(latchkey(&["score", "-", "-"], "").status, Some(2));
}

#[test]
fn score_gives_every_loss_with_its_reason() {
    let score = objects(&["score", "cases.txt", "DDRLRRRRRRRRRLLLLLLLLL"], "").remove(0);
    let losses = score["losses"].as_array().unwrap();
    let lost = |loss: &Value| loss["steps_lost"].as_u64().unwrap();
    assert_eq!(losses.iter().map(lost).sum::<u64>(), score["steps"].as_u64().unwrap() - 12);
    let (reason, advice) = ("You doubled back here, on the way to the document.", "Go straight on to this document.");
    let fields = ["step", "steps_lost", "documents_lost", "reason", "advice"].map(|field| &losses[0][field]);
    assert_eq!(json!(fields), json!([2, 2, 0, reason, advice]));
    let better = objects(&["score", "cases.txt", losses[0]["better_moves"].as_str().unwrap()], "").remove(0);
    assert_eq!(better["stars"], 3);
    assert_eq!((losses.len(), &score["losses_complete"]), (2, &json!(true)));
    let text = latchkey(&["score", "cases.txt", "DDRLRRRRRRRRRLLLLLLLLL"], "").out;
    assert!(text.contains(&format!("Lost:  2 steps at step 2. {reason} (at ")) && text.contains(advice), "{text}");
}

#[test]
fn a_long_contest_file_is_answered_in_order_and_its_table_comes_in_parts() {
    let cases = format!("1001\n{}1 3\n$$$\n0\n", "1 1\n$\n0\n".repeat(1000));
    let routes = objects(&["route", "-"], &cases);
    assert_eq!((routes.len(), &routes[1000]["level"], &routes[1000]["steps"]), (1001, &json!(1001), &json!(4)));
    let table = latchkey(&["check", "-"], &cases).out;
    assert_eq!((table.matches("runner-up").count(), table.matches("1x1").count()), (2, 1000));
    assert_eq!(table.matches("3x1").count(), 1);
}

#[test]
fn with_no_time_at_all_the_largest_plan_still_gets_a_whole_route() {
    let rows = ["$..*".repeat(128), ".".repeat(512)].join("\n") + "\n";
    let plan = rows.repeat(256);
    let route = objects(&["route", "-", "--time-limit", "0"], &plan).remove(0);
    assert_eq!(route["documents"], 128 * 256);
    assert!(route["lower_bound"].as_u64().unwrap() <= route["steps"].as_u64().unwrap());
    let report = objects(&["check", "-", "--time-limit", "0"], &plan).remove(0);
    assert_eq!(report["most_documents"], 128 * 256);
}
