//! What the machine offers, for the core to ask. The rest of what differs is in `game/platform`.

use std::io::{self, Write};

/// A browser gives a page no threads, no files and no command line.
pub const IS_BROWSER: bool = cfg!(target_family = "wasm");

/// Writes a message to standard error. Unlike `eprintln!`, it does not panic when that is closed.
pub fn tell(message: &impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{message}");
}
