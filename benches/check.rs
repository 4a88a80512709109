//! Measures how long `latchkey check` takes on a pack of forty hard generated levels, and on one of them in full.
//!
//! `cargo bench --no-default-features --bench check`

use std::path::Path;
use std::process::Command;
use std::time::Instant;

const LEVELS: usize = 40;
const RUNS: usize = 5;

fn latchkey(folder: &Path, arguments: &[&str]) -> Vec<u8> {
    let output = Command::new(env!("CARGO_BIN_EXE_latchkey")).args(arguments).current_dir(folder).output().unwrap();
    assert!(output.status.success());
    output.stdout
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
}
