//! The command line: its arguments, and a file for each command that needs no window.

mod arguments;
mod check;
mod draw;
mod export;
mod failure;
mod generate;
mod import;
mod input;
mod json;
mod launch;
mod link;
mod pack;
mod progress;
#[cfg(not(target_family = "wasm"))]
mod publish;
mod route;
mod score;
mod solve;
mod time_limit;

use std::ffi::OsString;
use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use clap::Parser;

use self::arguments::{Arguments, Command};
use self::failure::Failure;
use self::launch::OpenWindow;
use crate::format::Diagnostic;
use crate::host::{Harmless, IS_BROWSER, is_hazard, tell};
use crate::play::{Launch, Start};

/// Runs the command that the process was given.
pub fn run(open_window: OpenWindow) -> ExitCode {
    let mut out = Harmless(BufWriter::new(io::stdout()));
    // `IS_BROWSER` is a constant, so the compiler leaves the commands out of the browser's build.
    let command = if IS_BROWSER { None } else { arguments().command };
    let outcome = match command {
        None => open_window(Launch::quiet(Start::Title)).map_err(Failure::from),
        Some(Command::Play(arguments)) => launch::play(&arguments, open_window),
        Some(Command::Edit(arguments)) => launch::edit(&arguments, open_window),
        Some(Command::Solve(arguments)) => solve::run(&arguments, &mut out),
        Some(Command::Route(arguments)) => route::run(&arguments, &mut out),
        Some(Command::Score(arguments)) => score::run(&arguments, &mut out),
        Some(Command::Check(arguments)) => check::run(&arguments, &mut out),
        Some(Command::Import(arguments)) => import::run(&arguments, &mut out),
        Some(Command::Export(arguments)) => export::run(&arguments, &mut out),
        Some(Command::Pack(arguments)) => pack::run(&arguments, &mut out),
        Some(Command::Link(arguments)) => link::run(&arguments, &mut out),
        #[cfg(not(target_family = "wasm"))]
        Some(Command::Publish(arguments)) => publish::run(&arguments, &mut out),
        Some(Command::Draw(arguments)) => draw::run(&arguments),
        Some(Command::Generate(arguments)) => generate::run(&arguments, &mut out),
    };
    outcome.and_then(|()| Ok(out.flush()?)).map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

fn arguments() -> Arguments {
    // macOS may add an argument of its own to an application that is opened from the Finder.
    let is_from_finder =
        |index: usize, argument: &OsString| index == 1 && argument.as_encoded_bytes().starts_with(b"-psn_");
    let given = std::env::args_os().enumerate().filter(|(index, argument)| !is_from_finder(*index, argument));
    Arguments::try_parse_from(given.map(|(_, argument)| argument)).unwrap_or_else(|error| {
        // The error may quote an argument, such as a file name, whose control characters must not reach the terminal.
        if error.use_stderr() && std::env::args_os().any(|it| it.to_string_lossy().contains(is_hazard)) {
            tell(&error.render());
            std::process::exit(error.exit_code());
        }
        error.exit()
    })
}

/// Takes the place of the function that opens the window, in a build without the feature `game`.
pub fn no_window(_: Launch) -> Result<(), Diagnostic> {
    Err(Diagnostic::new("this build has no window").help("build it with the default feature, `game`"))
}
