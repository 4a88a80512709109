//! `latchkey generate`.

use std::io::Write;

use super::Failure;
use crate::design::{Difficulty, generate};
use crate::format::ron_text;

/// Print a new level as RON, with a proven par that greedy play misses
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  latchkey generate --seed 7 --difficulty hard > vault.ron")]
pub struct Arguments {
    /// Any whole number from 0 up; the same seed gives the same level on every system
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: u64,
    /// Harder levels are larger, go more keys deep and cost greedy play more
    #[arg(long, default_value = "medium", ignore_case = true)]
    difficulty: Difficulty,
}

pub fn run(&Arguments { seed, difficulty }: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    writeln!(out, "// latchkey generate --seed {seed} --difficulty {difficulty}")?;
    Ok(out.write_all(ron_text(&generate(seed, difficulty)).as_bytes())?)
}
