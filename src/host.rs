//! Tells the core whether it runs in a browser, and prints text safely to a terminal.
//!
//! The other differences between a desktop and a browser are in `store` and `game/platform`.

use std::borrow::Cow;
use std::io::{self, Write};

/// Whether this is the browser build, which has no threads, no files and no command line.
pub const IS_BROWSER: bool = cfg!(target_family = "wasm");

/// Writes a message to standard error. Unlike `eprintln!`, it does not panic when that is closed.
pub fn tell(message: &impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{}", escape_hazards(&message.to_string()));
}

/// Whether a character could control a terminal, or reverse the direction of the text that follows it.
pub fn is_hazard(letter: char) -> bool {
    letter.is_control() && !matches!(letter, '\n' | '\t')
        || matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Escapes each character for which [`is_hazard`] holds, as in `\u001b`. A JSON string keeps its meaning.
pub fn escape_hazards(text: &str) -> Cow<'_, str> {
    let spell = |letter| if is_hazard(letter) { format!("\\u{:04x}", letter as u32) } else { String::from(letter) };
    if text.contains(is_hazard) { text.chars().map(spell).collect() } else { text.into() }
}

/// A writer that makes text [`harmless`] before passing it on.
pub struct Harmless<W>(pub W);

impl<W: Write> Write for Harmless<W> {
    /// Assumes that `bytes` holds whole characters, as it does when it comes from `write!`.
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write_all(escape_hazards(&String::from_utf8_lossy(bytes)).as_bytes()).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
