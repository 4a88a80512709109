//! The list of subcommands for clap. Each command's own arguments are in that command's file.

use clap::{Parser, Subcommand};

use super::{check, draw, export, generate, import, launch, link, pack, route, score, solve};

const EXAMPLES: &str = "\
Examples:
  latchkey                    open the game
  latchkey play vault.ron     play a level, and see each saved change at once
  latchkey check my-pack      par, greedy play and warnings for a folder of levels
  latchkey solve < cases.txt  answer a contest file
  latchkey link vault.ron     a link to send; every command takes one in place of a file

Progress is saved in the system's data folder, or in LATCHKEY_HOME if that is set.";

/// A heist puzzle: take every document that can be taken, in as few steps as you can.
#[derive(Debug, Parser)]
#[command(version, after_help = EXAMPLES)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    Play(launch::PlayArguments),
    Edit(launch::EditArguments),
    Solve(solve::Arguments),
    Route(route::Arguments),
    Score(score::Arguments),
    Check(check::Arguments),
    Import(import::Arguments),
    Export(export::Arguments),
    Pack(pack::Arguments),
    Link(link::Arguments),
    #[cfg(not(target_family = "wasm"))]
    Publish(super::publish::Arguments),
    Draw(draw::Arguments),
    Generate(generate::Arguments),
}
