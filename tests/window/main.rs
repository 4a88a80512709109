//! Tests the real game in a real window, with real key presses. `scripts/test` runs these tests on Linux.

mod desktop;
#[cfg(feature = "sound")]
mod sound;
mod systems;

use std::fs;

use desktop::Desktop;
use serde_json::json;

const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/sample.txt");

// The tests recognise what is on screen by counting pixels in these colours of the art.
const PAVEMENT: u32 = 0x38426e;
const PAPER: u32 = 0xfffbea;
const KEY_B: u32 = 0x4cc9f0;
const STAR: u32 = 0xffd166;
const ERROR_FRAME: u32 = 0xff7b7b;

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn the_sample_played_by_quick_presses_takes_three_of_three_with_none_lost() {
    let mut desktop = Desktop::new();
    let routes = desktop.latchkey().args(["route", SAMPLE, "--json"]).output().unwrap().stdout;
    let par: serde_json::Value = serde_json::Deserializer::from_slice(&routes).into_iter().next().unwrap().unwrap();
    desktop.launch(&["play", SAMPLE, "--json"]);
    desktop.wait_until("the street and documents", |it| it.pixels(PAVEMENT) > 50_000 && it.pixels(PAPER) > 1_000);
    desktop.walk(par["moves"].as_str().unwrap());
    desktop.press("Return");
    let escape = desktop.escape();
    let figures = ["documents", "most_documents", "steps", "moves"].map(|field| escape[field].clone());
    assert_eq!(figures, [json!(3), json!(3), json!(54), par["moves"].clone()]);
    desktop.wait_until("three stars", |it| it.pixels(STAR) > 6_000);
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn a_file_edited_under_the_running_game_shows_at_once_broken_or_mended() {
    let mut desktop = Desktop::new();
    let (path, temporary) = (desktop.path("draft.ron"), desktop.path("draft.tmp"));
    let level = |row: &str| format!("(map: [\"****\", \"{row}\", \"****\"])");
    fs::write(&path, level("..$*")).unwrap();
    desktop.launch(&["play", "draft.ron", "--json"]);
    desktop.walk("DDRR");
    desktop.wait_until("the level", |it| it.pixels(PAVEMENT) > 10_000);
    assert_eq!(desktop.pixels(KEY_B), 0);

    fs::write(&path, level("..$#")).unwrap();
    desktop.wait_until("the error", |it| it.pixels(ERROR_FRAME) > 500);
    fs::write(&temporary, level("b$$B")).and_then(|()| fs::rename(&temporary, &path)).unwrap();
    desktop.wait_until("the new door", |it| it.pixels(KEY_B) > 500 && it.pixels(ERROR_FRAME) == 0);
    desktop.press("Right Right Right Return");
    let escape = desktop.escape();
    assert_eq!((&escape["documents"], &escape["moves"]), (&json!(2), &json!("DDRRRRR")));
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn a_level_is_drawn_saved_and_played_by_keyboard_alone() {
    let mut desktop = Desktop::new();
    desktop.launch(&["edit", "shed.ron"]);
    desktop.press("Down Down Down Down Right b Right ctrl+r Up Right Right Down Down asterisk");
    desktop.press("Up Left dollar Left B ctrl+d ctrl+BackSpace S h e d space 2 Return ctrl+s");
    desktop.press("F5 Tab Right Right Right Right Left Left Left Left Return");
    desktop.wait_until("three stars", |it| it.pixels(STAR) > 5_000);
    desktop.press("F5 Escape Up Return");
    desktop.wait_for_exit();
    let saved = desktop.read("shed.ron");
    assert!(saved.contains("\".bB$*.......*\"") && saved.contains("\"Shed 2\""), "{saved}");
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn a_run_that_is_quit_midway_continues_with_its_undo_history() {
    let mut desktop = Desktop::new();
    fs::write(desktop.path("hall.ron"), r#"(map: ["*****", "..$.$", "*****"])"#).unwrap();
    desktop.launch(&["play", "hall.ron"]);
    desktop.press("Down Down Right Right Right Left Escape Up Return");
    desktop.wait_for_exit();

    desktop.launch(&[]);
    desktop.press("Return z Right Right Right Return Escape Up Return");
    desktop.wait_for_exit();
    let record = fs::read_dir(desktop.path("home/records")).unwrap().next().unwrap().unwrap().path();
    assert!(fs::read_to_string(record).unwrap().contains("\"DDRRRRRR\""));
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn a_click_walks_to_its_tile() {
    let mut desktop = Desktop::new();
    fs::write(desktop.path("cell.ron"), r#"(map: ["***", "*$.", "***"])"#).unwrap();
    desktop.launch(&["play", "cell.ron", "--json"]);
    desktop.wait_until("the level", |it| it.pixels(PAVEMENT) > 10_000);
    desktop.xdotool("mousemove 640 360 click 1 mousemove 832 360 click 1 key Return");
    assert_eq!(desktop.escape()["moves"], "RRRRDDLLRR");
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn no_driver_or_no_display_is_one_message() {
    let desktop = Desktop::new();
    let lacks: [(&[(&str, &str)], &str); 2] = [
        (&[("VK_ICD_FILENAMES", "none"), ("VK_DRIVER_FILES", "none")], "no graphics driver"),
        (&[("DISPLAY", "")], "no display"),
    ];
    for (variables, cause) in lacks {
        let output = desktop.latchkey().envs(variables.iter().copied()).output().unwrap();
        let errors = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert!(errors.starts_with("error: cannot open a window") && errors.contains(cause), "{errors}");
        assert!(errors.lines().count() <= 3, "{errors}");
    }
}
