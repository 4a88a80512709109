//! Starts the game on Windows without a console, and shows any failure in a message box.
//!
//! `latchkey.exe` must stay a console program, or its commands could not print to a terminal or be waited for by one.

#![windows_subsystem = "windows"]

use std::io;
use std::process::{Command, ExitCode, Output};

fn main() -> ExitCode {
    let Some(complaint) = complaint(play()) else { return ExitCode::SUCCESS };
    #[cfg(windows)]
    rfd::MessageDialog::new()
        .set_level(rfd::MessageLevel::Error)
        .set_title("Latchkey")
        .set_description(complaint)
        .show();
    #[cfg(not(windows))]
    eprintln!("{complaint}");
    ExitCode::FAILURE
}

/// Runs the game and waits for it to end. A file that was dropped on this program's icon is passed on to be played.
fn play() -> io::Result<Output> {
    let program = std::env::current_exe()?.with_file_name("latchkey").with_extension(std::env::consts::EXE_EXTENSION);
    let mut game = Command::new(program);
    if let Some(file) = std::env::args_os().nth(1) {
        game.arg("play").arg(file);
    }
    #[cfg(windows)]
    {
        const CREATE_NO_WINDOW: u32 = 0x0800_0000;
        std::os::windows::process::CommandExt::creation_flags(&mut game, CREATE_NO_WINDOW);
    }
    game.output()
}

fn complaint(outcome: io::Result<Output>) -> Option<String> {
    match outcome {
        Ok(output) if output.status.success() => None,
        Ok(output) if output.stderr.is_empty() => Some(format!("The game has stopped ({}).", output.status)),
        Ok(output) => Some(String::from_utf8_lossy(&output.stderr).trim().into()),
        Err(error) => Some(format!("The game could not be started: {error}. Unpack the whole archive first.")),
    }
}
