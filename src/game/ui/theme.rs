//! The interface's colours, named by what they are used for.

use bevy::prelude::*;

use crate::art::Contrast;
use crate::art::palette::{self, Rgb};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tone {
    #[default]
    Clear,
    Night,
    /// The colour that dims what is under a dialog.
    Veil,
    Panel,
    Raised,
    Edge,
    /// Stars and words lie on the pavement, so it stays dark in high contrast.
    Pavement,
    Text,
    Muted,
    /// The colour of a hint or button that does not apply just now.
    Dimmed,
    You,
    Solver,
    Loss,
}

pub fn colour(rgb: Rgb) -> Color {
    let [red, green, blue] = rgb.bytes();
    Color::srgb_u8(red, green, blue)
}

impl Tone {
    pub(super) fn colour(self, contrast: Contrast) -> Color {
        colour(match (self, contrast) {
            (Self::Clear, _) => return Color::NONE,
            (Self::Veil, Contrast::High) => return colour(palette::NIGHT).with_alpha(0.98),
            (Self::Veil, _) => return colour(palette::NIGHT).with_alpha(0.9),
            (Self::Text, Contrast::High) => Rgb(0xffffff),
            (Self::Muted, Contrast::High) => palette::TEXT,
            (Self::Edge, Contrast::High) => Rgb(0x8fa0d8),
            (Self::Night, _) => palette::NIGHT,
            (Self::Panel, _) => Rgb(0x161c34),
            (Self::Raised, _) => Rgb(0x273459),
            (Self::Edge | Self::Pavement, _) => Rgb(0x313d68),
            (Self::Text, _) => palette::TEXT,
            (Self::Dimmed, _) => Rgb(0x59648f),
            (Self::Muted, _) => palette::MUTED,
            (Self::You, _) => palette::YOU,
            (Self::Solver, _) => palette::SOLVER,
            (Self::Loss, _) => palette::LOSS,
        })
    }
}
