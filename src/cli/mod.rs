//! The command line: its arguments, and a file for each command that needs no window.

mod arguments;
mod check;
mod draw;
mod export;
mod failure;
mod generate;
mod import;
mod input;
mod progress;
mod route;
mod score;
mod solve;
mod time_limit;

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use clap::Parser;

use self::arguments::{Arguments, Command};
pub use self::failure::Failure;

/// Runs the command that the process was given.
pub fn run() -> ExitCode {
    let mut out = BufWriter::new(io::stdout());
    let outcome = match Arguments::parse().command {
        Command::Solve(arguments) => solve::run(&arguments, &mut out),
        Command::Route(arguments) => route::run(&arguments, &mut out),
        Command::Score(arguments) => score::run(&arguments, &mut out),
        Command::Check(arguments) => check::run(&arguments, &mut out),
        Command::Import(arguments) => import::run(&arguments, &mut out),
        Command::Export(arguments) => export::run(&arguments, &mut out),
        Command::Draw(arguments) => draw::run(&arguments),
        Command::Generate(arguments) => generate::run(&arguments, &mut out),
    };
    outcome.and_then(|()| Ok(out.flush()?)).map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}
