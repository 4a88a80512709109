//! The themes and props that a level can name to choose its look.
//!
//! `art` draws each of them. A released name is never removed, because level files may use it.

use super::{Plan, Pos, Tile};

/// A colour palette, together with a style of floor and walls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Theme(u8);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Prop(u8);

impl Theme {
    /// The name of every theme. The first is the default.
    pub const NAMES: &[&str] =
        &["blueprint", "village", "brick", "velvet", "works", "gallery", "stone", "office", "vault"];

    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..Self::NAMES.len() as u8).map(Self)
    }

    pub fn named(name: &str) -> Option<Self> {
        index(Self::NAMES, name).map(Self)
    }

    pub fn name(self) -> &'static str {
        Self::NAMES[usize::from(self.0)]
    }
}

impl Prop {
    pub const NAMES: &[&str] = &[
        "yard",
        "anchor",
        "anvil",
        "apples",
        "armchair",
        "armour",
        "ball-and-chain",
        "barber-pole",
        "barrel",
        "bath",
        "bed",
        "bell",
        "boiler",
        "bookcase",
        "boot",
        "bottles",
        "bucket",
        "bust",
        "cabinet",
        "cake",
        "camera",
        "candles",
        "cannon",
        "cat",
        "cheese",
        "chimney",
        "clock",
        "cocktail",
        "cog",
        "column",
        "crane",
        "crate",
        "dice",
        "drum",
        "dummy",
        "engine",
        "fish",
        "flag",
        "flowers",
        "fountain",
        "funnel",
        "globe",
        "gramophone",
        "ham",
        "hat",
        "horse",
        "lamp",
        "lifebuoy",
        "lion",
        "loaves",
        "luggage",
        "masks",
        "mortar",
        "organ",
        "oven",
        "painting",
        "palm",
        "piano",
        "pillar-box",
        "pool",
        "press",
        "projector",
        "radio",
        "rose",
        "roulette",
        "sacks",
        "scales",
        "shield",
        "shrub",
        "signal",
        "spool",
        "teapot",
        "telephone",
        "telescope",
        "tomb",
        "tree",
        "turret",
        "typewriter",
        "vase",
        "wheel",
    ];
    /// The one prop that is not an object. It marks the room that it is in as out of doors.
    pub const YARD: Self = Self(0);

    pub fn named(name: &str) -> Option<Self> {
        index(Self::NAMES, name).map(Self)
    }

    pub fn name(self) -> &'static str {
        Self::NAMES[usize::from(self.0)]
    }

    /// The props that have a picture, which is all of them but [`Self::YARD`].
    pub fn things() -> impl Iterator<Item = Self> {
        (1..Self::NAMES.len() as u8).map(Self)
    }

    /// Whether this prop may be placed at `pos`. A yard must be off the walls, and any other prop must be on a wall,
    /// so that players never mistake it for something to fetch or to walk round.
    pub fn can_stand(self, plan: &Plan, pos: Pos) -> bool {
        plan.is_inside(pos) && (plan.tile(pos) == Tile::Wall) != (self == Self::YARD)
    }
}

fn index(names: &[&str], name: &str) -> Option<u8> {
    names.iter().position(|known| known.eq_ignore_ascii_case(name.trim())).map(|index| index as u8)
}
