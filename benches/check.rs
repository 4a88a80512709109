//! Measures `latchkey check` on a pack of forty hard generated levels and on one of them in full, and then how soon the
//! first suggestion comes and what a GIF costs, on the levels of the campaign's main path.
//!
//! `cargo bench --no-default-features --bench check`

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use latchkey::internals::{Aim, Playlist, Steering, WORK_PER_MS, suggest};

const LEVELS: usize = 40;
const RUNS: usize = 5;

fn latchkey(folder: &Path, arguments: &[&str]) -> Vec<u8> {
    let output = Command::new(env!("CARGO_BIN_EXE_latchkey")).args(arguments).current_dir(folder).output().unwrap();
    assert!(output.status.success());
    output.stdout
}

fn median_and_most<T: Ord + Copy>(mut all: Vec<T>) -> [T; 2] {
    all.sort();
    [all[all.len() / 2], all[all.len() - 1]]
}

fn on_the_main_path(folder: &Path) {
    let entries = Playlist::campaign().entries.into_iter().zip(1..).filter(|(entry, _)| !entry.is_side_job);
    let levels = Vec::from_iter(entries.map(|(entry, number): (_, u32)| (entry.level.unwrap(), number.to_string())));
    for aim in Aim::ALL {
        let first = |level| {
            let (began, mut adviser) = (Instant::now(), suggest(level, Steering { aim, pins: Vec::new() }));
            while !adviser.is_finished() && adviser.so_far().suggestions.is_empty() && began.elapsed().as_secs() < 3 {
                adviser.advance(WORK_PER_MS);
            }
            (!adviser.is_finished() || !adviser.so_far().suggestions.is_empty()).then(|| began.elapsed().as_millis())
        };
        let times = Vec::from_iter(levels.iter().filter_map(|(level, _)| first(level.clone())));
        let (quick, count, [median, _]) =
            (times.iter().filter(|&&ms| ms < 1_000).count(), times.len(), median_and_most(times));
        println!("first suggestion, {}: median {median} ms; {quick} of {count} within a second", aim.word());
    }
    let film = |(_, number): &(_, String)| {
        let began = Instant::now();
        latchkey(folder, &["draw", concat!(env!("CARGO_MANIFEST_DIR"), "/levels"), "film.gif", "--level", number]);
        (began.elapsed().as_millis(), folder.join("film.gif").metadata().unwrap().len() / 1_000)
    };
    let (times, sizes) = levels.iter().map(film).unzip();
    println!("a GIF, median and most: {:?} ms, {:?} kB", median_and_most(times), median_and_most(sizes));
}

fn main() {
    let pack = tempfile::tempdir().unwrap();
    for seed in 1..=LEVELS {
        let level = latchkey(pack.path(), &["generate", "--seed", &seed.to_string(), "--difficulty", "hard"]);
        std::fs::write(pack.path().join(format!("{seed}.ron")), level).unwrap();
    }
    for (label, path) in [(format!("a pack of {LEVELS}"), "."), ("one level in full".into(), "1.ron")] {
        let mut times: [_; RUNS] = std::array::from_fn(|_| {
            let began = Instant::now();
            latchkey(pack.path(), &["check", path]);
            began.elapsed()
        });
        times.sort();
        println!("{label}: {} ms, the median of {RUNS} runs", times[RUNS / 2].as_millis());
    }
    on_the_main_path(pack.path());
}
