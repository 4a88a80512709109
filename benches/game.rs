//! Measures what the game costs for a frame, a move, standing idle, and changing levels. It needs Linux and Xvfb.
//!
//! `cargo bench --bench game`

#[allow(dead_code, reason = "the window tests use the rest")]
#[path = "../tests/window/desktop.rs"]
mod desktop;
#[allow(dead_code, reason = "only one kind of plan is needed here")]
#[path = "par/plans.rs"]
mod plans;

use std::fs;
use std::thread::sleep;
use std::time::{Duration, Instant};

use desktop::Desktop;
use latchkey::game::Headless;
use latchkey::internals::{Direction, Level, Pos, Tile};
use plans::{Layout, Recipe};

const FRAMES: u32 = 2_000;
const LEVEL_CHANGES: usize = 200;

/// Returns a square office building with a way in at its top-left corner.
fn offices(side: usize, seed: u64) -> Level {
    let mut level = plans::level(
        Recipe { layout: Layout::Offices, size: (side, side), documents: 6, letters: 4, gadgets: "" },
        seed,
    );
    level.plan.set(Pos::new(0, 0), Tile::Floor);
    level
}

/// Returns the microseconds that a frame takes with nothing pressed, and with a move in every frame.
fn frame_costs(mut game: Headless) -> [f64; 2] {
    game.walk(&[Direction::Right]);
    game.settle();
    [["", ""], ["Down", "Up"]].map(|keys| {
        let began = Instant::now();
        (0..FRAMES).for_each(|frame| game.tap(keys[frame as usize % 2]));
        (began.elapsed() / FRAMES).as_secs_f64() * 1e6
    })
}

fn entities_and_images() {
    let mut game = Headless::playing((0..LEVEL_CHANGES + 11).map(|index| offices([13, 31][index % 2], 1)));
    let mut change_levels = |count| {
        for _ in 0..count {
            game.tap("Right Down Up Enter");
            game.go_on();
            game.settle();
        }
        (game.entities(), game.images())
    };
    let (before, after) = (change_levels(10), change_levels(LEVEL_CHANGES));
    println!("entities and images: {before:?} before {LEVEL_CHANGES} level changes, {after:?} after");
}

fn process_figure(id: u32, file: &str, field: usize) -> f64 {
    fs::read_to_string(format!("/proc/{id}/{file}")).unwrap().split_whitespace().nth(field).unwrap().parse().unwrap()
}

/// Measures a process's use of the processor over ten seconds, in percent of one core.
fn processor_share(id: u32) -> f64 {
    let ticks = || process_figure(id, "stat", 13) + process_figure(id, "stat", 14);
    let before = ticks();
    sleep(Duration::from_secs(10));
    (ticks() - before) / 10.0
}

fn real_window() {
    let mut desktop = Desktop::new();
    let case = |index| {
        let plan = offices([13, 31][index % 2], 1).plan;
        format!("{} {}\n{}\n0\n", plan.height(), plan.width(), plan.lines().collect::<Vec<_>>().join("\n"))
    };
    fs::write(desktop.path("levels.txt"), (0..LEVEL_CHANGES + 21).map(case).collect::<String>()).unwrap();
    let id = desktop.launch(&["play", "levels.txt"]);
    // The thief looks round once before the window sleeps.
    sleep(Duration::from_secs(12));
    let idle = processor_share(id);
    // A held Tab keeps the thief going round.
    desktop.xdotool("keydown Tab");
    let drawing = processor_share(id);
    desktop.xdotool("keyup Tab key r");
    println!(
        "idle window: {idle:.1}% of a core, {:.3} times the {drawing:.0}% of one that draws continuously",
        idle / drawing
    );

    let resident_after = |count| {
        for _ in 0..count {
            desktop.press("Right Down Up Return");
            // The result screen ignores a second Return that comes at once.
            sleep(Duration::from_millis(700));
            desktop.press("Return");
            sleep(Duration::from_millis(200));
        }
        process_figure(id, "statm", 1) * 4096.0 / f64::from(1 << 20)
    };
    let (before, after) = (resident_after(20), resident_after(LEVEL_CHANGES));
    assert_eq!(desktop.read("out").lines().count(), 20 + LEVEL_CHANGES);
    println!("resident memory: {before:.0} MiB before {LEVEL_CHANGES} level changes, {after:.0} MiB after");
}

fn main() {
    let [small, usual, largest] =
        [13, 100, 512].map(|side| frame_costs(Headless::playing_without_layout([offices(side, 1)])));
    println!("a frame on 100x100: {:.0} µs at rest, {:.0} µs with a move", usual[0], usual[1]);
    println!("a frame with a move: on 512x512 {:.2} times that on 13x13", largest[1] / small[1]);
    let [at_rest, moving] = frame_costs(Headless::playing([offices(100, 1)]));
    println!("on 100x100 with Bevy's layout: {at_rest:.0} µs at rest, {moving:.0} µs with a move");
    entities_and_images();
    real_window();
}
