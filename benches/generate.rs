//! Measures how long `latchkey generate` takes over 100 seeds at each difficulty, including the start of the process.
//!
//! `cargo bench --no-default-features --bench generate`

use std::process::Command;
use std::time::{Duration, Instant};

const SEEDS: usize = 100;

fn time(seed: usize, difficulty: &str) -> Duration {
    let mut command = Command::new(env!("CARGO_BIN_EXE_latchkey"));
    command.args(["generate", "--seed", &seed.to_string(), "--difficulty"]).args(difficulty.split(' '));
    let began = Instant::now();
    assert!(command.output().unwrap().status.success());
    began.elapsed()
}

fn main() {
    println!("difficulty          median   slowest");
    let varieties = ["", " --gadgets", " --guards"];
    for difficulty in varieties.map(|flag| ["easy", "medium", "hard"].map(|name| name.to_owned() + flag)).as_flattened()
    {
        let mut times: Vec<_> = (1..=SEEDS).map(|seed| time(seed, difficulty)).collect();
        times.sort();
        println!("{difficulty:16}  {:5} ms  {:5} ms", times[SEEDS / 2].as_millis(), times[SEEDS - 1].as_millis());
    }
}
