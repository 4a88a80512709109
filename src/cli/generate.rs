//! `latchkey generate`, which prints the level that a seed generates.

use std::io::Write;

use super::Failure;
use crate::design::{Difficulty, Recipe, Variety, generator};
use crate::format::ron_text;

/// Print a new level as RON, with a proven par
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Examples:\n  latchkey generate --seed 7 --gadgets\n  latchkey generate --seed 7 --guards\n  latchkey generate --seed 7 --difficulty hard > vault.ron"
)]
pub struct Arguments {
    /// Any whole number from 0 up; the same seed gives the same level on every system
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: u64,
    /// Harder levels are larger, go more keys deep and cost greedy play more
    #[arg(long, default_value = "medium", ignore_case = true)]
    difficulty: Difficulty,
    /// A small level with shutters, lockpicks or switches; medium and hard ones defeat the planner
    #[arg(long)]
    gadgets: bool,
    /// A small level with guards to outwit; medium and hard ones may have gadgets too
    #[arg(long, conflicts_with = "gadgets")]
    guards: bool,
}

pub fn run(&Arguments { seed, difficulty, gadgets, guards }: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let (variety, flag) = match (gadgets, guards) {
        (true, _) => (Variety::Gadgets, " --gadgets"),
        (_, true) => (Variety::Guards, " --guards"),
        _ => (Variety::Classic, ""),
    };
    let level = generator(Recipe { seed, difficulty, variety }).finish();
    writeln!(out, "// latchkey generate --seed {seed} --difficulty {difficulty}{flag}")?;
    Ok(out.write_all(ron_text(&level).as_bytes())?)
}
