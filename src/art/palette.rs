//! The colours that are set in code. The game's other colours are in the SVG sources.

use std::fmt;

use crate::rules::Letter;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rgb(pub u32);

pub const NIGHT: Rgb = Rgb(0x0b1020);
pub const LAMPLIGHT: Rgb = Rgb(0xffcf87);
pub const PAPER: Rgb = Rgb(0xfff4d9);
pub const TEXT: Rgb = Rgb(0xe8ecff);
pub const MUTED: Rgb = Rgb(0x939dc6);
pub const YOU: Rgb = Rgb(0xffd166);
pub const SOLVER: Rgb = Rgb(0x5eead4);
pub const LOSS: Rgb = Rgb(0xff7b7b);
pub const SHUTTER: Rgb = Rgb(0xffb347);
/// The colour of switches, gates and prizes.
pub const CIRCUIT: Rgb = Rgb(0xc9a2ff);
pub const CAP: Rgb = Rgb(0xe5484d);

/// Returns the colour of a letter's keys and doors. Colours repeat, since nobody can tell 26 apart, and all are light
/// so that a dark letter shows on them.
pub fn of_letter(letter: Letter) -> Rgb {
    const COLOURS: [u32; 13] = [
        0xff7b72, 0x4cc9f0, 0x7ddc8c, 0xd09bf5, 0xffa94d, 0xff94cb, 0xe3e85a, 0x45dcc3, 0xdfb38c, 0xb4e3ff, 0xb1ee6b,
        0xffc2b8, 0xf5cd47,
    ];
    Rgb(COLOURS[letter.index() % COLOURS.len()])
}

impl Rgb {
    pub const fn bytes(self) -> [u8; 3] {
        let [_, red, green, blue] = self.0.to_be_bytes();
        [red, green, blue]
    }

    /// Returns this colour with three fifths of its brightness.
    pub fn dimmed(self) -> Self {
        let [red, green, blue] = self.bytes().map(|byte| byte / 5 * 3);
        Self(u32::from_be_bytes([0, red, green, blue]))
    }
}

impl fmt::Display for Rgb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:06x}", self.0)
    }
}
