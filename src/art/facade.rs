//! The front of a level's building, as the town shows it.

use crate::rules::{Level, Prop, Theme};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Facade {
    pub theme: Theme,
    /// Which of the theme's [`Self::SHAPES`] buildings this is.
    pub shape: u8,
    /// What stands in the building's window, which is the level's first prop.
    pub emblem: Option<Prop>,
    /// How many of the upstairs windows are lit.
    pub stars: u8,
    pub is_robbed: bool,
}

impl Facade {
    pub const SHAPES: u8 = 4;
    /// The building's width, as a share of its picture's side. It stands in the middle, on the bottom edge.
    pub const WIDTH: f32 = 32.0 / 48.0;

    /// Returns the building of the level that stands at `place` in its street, before anyone has robbed it.
    pub fn of(level: &Level, place: usize) -> Self {
        let emblem = level.scenery.iter().map(|&(prop, _)| prop).find(|&prop| prop != Prop::YARD);
        Self { theme: level.theme, shape: (place % usize::from(Self::SHAPES)) as u8, emblem, ..Self::default() }
    }
}
