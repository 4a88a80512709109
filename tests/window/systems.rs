//! Tests how the game handles Unix signals, Wayland and a window manager.

use std::fs;

use serde_json::json;

use super::{Desktop, PAPER, PAVEMENT};

const PANEL: u32 = 0x161c34;
/// A count of black pixels that is larger than the mouse pointer's, so that the pointer is not taken for a border.
const POINTER: usize = 500;

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver"]
fn a_closed_terminal_a_shutdown_and_an_impatient_ctrl_c_each_keep_the_draft() {
    let mut desktop = Desktop::new();
    for (name, signals) in [("hup", &["HUP"][..]), ("term", &["TERM"]), ("int", &["INT", "INT"])] {
        desktop.launch(&["edit", &format!("{name}.ron")]);
        let before = desktop.pixels(PAPER);
        desktop.press("Down Right dollar Right dollar Right dollar");
        desktop.wait_until("a kept draft", |it| {
            let drafts = fs::read_dir(it.path("home/drafts")).into_iter().flatten().flatten();
            drafts.filter_map(|file| fs::read_to_string(file.path()).ok()).any(|text| text.contains("$$$"))
                && it.pixels(PAPER) > before
        });
        signals.iter().for_each(|signal| desktop.signal(signal));
        desktop.wait_for_exit_with(1);
        assert!(
            desktop.read(&format!("home/levels/{name}.ron")).contains("\"*$$$........*\""),
            "{}",
            desktop.read("errors")
        );
    }
}

/// Weston shows its desktop as a window of the X server, which is how keys get in and pixels out.
#[test]
#[ignore = "needs Xvfb, xdotool, weston and a Vulkan driver"]
fn a_level_is_played_under_wayland() {
    let mut desktop = Desktop::new();
    fs::write(desktop.path("hall.ron"), r#"(name: "钥匙の館", map: ["***", "..$", "***"])"#).unwrap();
    let size = ["--width=1280", "--height=720"];
    let weston =
        ["--backend=x11-backend.so", "--shell=kiosk-shell.so", "--use-pixman", "--no-config", "--socket=wayland"];
    desktop.start_service("weston", &[&weston[..], &size].concat());
    desktop.wait_until("Weston", |it| it.path("wayland").exists());
    let mut game = desktop.latchkey();
    desktop
        .start_game(game.args(["play", "hall.ron", "--json"]).env_remove("DISPLAY").env("WAYLAND_DISPLAY", "wayland"));
    desktop.wait_until("the level", |it| it.pixels(PAVEMENT) > 10_000);
    // Keys go to the window under the pointer. Weston is not given the X server's focus, or it may lose its own.
    desktop.wait_until("a move", |it| {
        it.press("Right");
        it.path("home/runs").exists()
    });
    desktop.press("r");
    desktop.walk("DDRRRR");
    desktop.press("Return");
    assert_eq!(desktop.escape()["documents"], json!(1));
    assert!(!desktop.read("errors").contains("ICU4X"));
}

#[test]
#[ignore = "needs Xvfb, xdotool, openbox and a Vulkan driver"]
fn under_a_window_manager_the_first_window_fits_and_full_screen_comes_and_goes() {
    let mut desktop = Desktop::new();
    desktop.start_service("openbox", &["--sm-disable", "--startup", "touch managed"]);
    desktop.wait_until("the window manager", |it| it.path("managed").exists());
    desktop.launch(&[]);
    let height = |desktop: &Desktop| {
        let search = ["search", "--onlyvisible", "--name", "Latchkey", "getwindowgeometry", "--shell"];
        let lines = String::from_utf8(desktop.command("xdotool").args(search).output().unwrap().stdout).unwrap();
        lines.lines().find_map(|line| line.strip_prefix("HEIGHT=")?.parse::<u32>().ok()).unwrap_or(0)
    };
    let fits = |desktop: &mut Desktop| (600..680).contains(&height(desktop));
    desktop.wait_until("a window that fits", fits);
    desktop.press("Up Up Return Down Return");
    desktop.wait_until("full screen", |it| height(it) == 720 && it.pixels(0) < POINTER && it.pixels(PANEL) > 200_000);
    desktop.press("Return");
    desktop.wait_until("a window again", fits);
}
