//! The commands. Each one's own arguments are in its file.

use clap::{Parser, Subcommand};

use super::{check, draw, export, generate, import, route, score, solve};

/// A heist puzzle: take every document that can be taken, in as few steps as you can.
#[derive(Debug, Parser)]
#[command(version)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    Solve(solve::Arguments),
    Route(route::Arguments),
    Score(score::Arguments),
    Check(check::Arguments),
    Import(import::Arguments),
    Export(export::Arguments),
    Draw(draw::Arguments),
    Generate(generate::Arguments),
}
