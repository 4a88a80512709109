//! Tests `check` and `route` on a pack: one level in full, the table with its warnings, and steered suggestions.

use serde_json::Value;

use crate::desk::Desk;

const CELLAR: &str = r#"(name: "Cellar", map: ["***!***", "*.$!..*", "*.***.*", "*.!$..*", "*!*****"])"#;
const HALL: &str = r#"(name: "Hall", map: ["********", "$..$.A$*", "********", "..a*****", "********"])"#;
const MIRRORED: &str = r#"(name: "Llah", map: ["********", "*$A.$..$", "********", "*****a..", "********"])"#;

fn desk() -> Desk {
    let pack = format!("Pack(chapters: [(levels: [{HALL}, {CELLAR}, {MIRRORED}])])");
    Desk::with(&[("pack.ron", &pack), ("cellar.ron", CELLAR), ("folder/1.ron", HALL), ("folder/2.ron", CELLAR)])
}

fn json(desk: &Desk, arguments: &[&str]) -> Vec<Value> {
    let printed = desk.output(&[arguments, &["--json", "--time-limit", "600"]].concat());
    printed.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_level_of_a_pack_gets_all_that_a_file_of_its_own_does() {
    let desk = desk();
    for command in [&["check", "--suggest"][..], &["route"]] {
        let without_place = |more: &[&str]| {
            let Value::Object(mut line) = json(&desk, &[command, more].concat()).remove(0) else { panic!() };
            line.retain(|field, _| !["file", "level"].contains(&field.as_str()));
            line
        };
        assert_eq!(without_place(&["pack.ron", "--level", "2"]), without_place(&["cellar.ron"]));
        assert_eq!(without_place(&["folder", "--level", "2"]), without_place(&["cellar.ron"]));
        let beyond = desk.run(&[command, &["pack.ron", "--level", "4"]].concat());
        assert!(beyond.status == Some(1) && beyond.errors.contains("goes from 1 to 3"), "{}", beyond.errors);
    }
}

#[test]
fn the_table_says_what_each_level_brings_in_and_finds_a_mirrored_plan() {
    let lines = json(&desk(), &["check", "pack.ron"]);
    let new_tiles = Vec::from_iter(lines.iter().map(|line| line["new_tiles"].to_string()));
    assert_eq!(new_tiles, [r#"["door","key"]"#, r#"["shutter"]"#, "[]"]);
    assert!(lines[2]["warnings"][0].as_str().unwrap().contains("the plan of level 1 again"));
}

#[test]
fn suggestions_follow_the_aim_and_leave_a_pinned_tile_alone() {
    let desk = desk();
    let line =
        json(&desk, &["check", "pack.ron", "--level", "1", "--suggest", "--aim", "harder", "--pin", "3,4"]).remove(0);
    let suggestions = line["suggestions"].as_array().unwrap();
    let is_steered =
        |it: &Value| it["effect"].as_str().unwrap().starts_with("bits") && &it["map"][3].as_str().unwrap()[2..3] == "a";
    assert!(!suggestions.is_empty() && suggestions.iter().all(is_steered), "{line}");
    assert_eq!(desk.run(&["check", "cellar.ron", "--suggest", "--pin", "9,9"]).status, Some(1));
    assert_eq!(desk.run(&["check", "cellar.ron", "--suggest", "--aim", "fun"]).status, Some(2));
}

#[test]
fn a_part_that_is_only_a_trap_is_not_said_to_change_nothing_and_a_trapped_player_has_a_route() {
    let shop =
        r#"(map: ["*!*****", "*.!a..*", "*A***.*", "*.$.!.*", "*****.*", "....*.*"], scenery: [("crate", 2, 2)])"#;
    let desk = Desk::with(&[("shop.ron", shop), ("cellar.ron", CELLAR)]);
    let printed = desk.output(&["check", "cellar.ron", "--time-limit", "600"]);
    assert!(printed.contains("shutter at 2,5  ") && printed.contains("; planner "), "{printed}");
    let printed = desk.output(&["check", "shop.ron", "--time-limit", "600"]);
    assert!(printed.contains("trapped after") && printed.contains("> no way out from"), "{printed}");
    assert!(printed.contains(&format!("shop.ron:1:{}", shop.find("crate").unwrap() + 1)), "{printed}");
}
