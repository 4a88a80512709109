//! The `latchkey` program. It runs the command line, which opens the game's window if the build has one.

use std::process::ExitCode;

fn main() -> ExitCode {
    #[cfg(feature = "game")]
    let open_window = latchkey::game::run;
    #[cfg(not(feature = "game"))]
    let open_window = latchkey::cli::no_window;
    latchkey::cli::run(open_window)
}
