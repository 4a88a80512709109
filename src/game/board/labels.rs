//! The labels along a route on the board: numbers for the order of its pick-ups, and arrows for its direction.

use bevy::prelude::*;

use super::Placement;
use crate::art::{Sprite, palette};
use crate::game::ui::widgets::pinned;
use crate::game::ui::{Element, Tone, icon, row, text};
use crate::rules::{Pos, Stride};

/// Labels are left out beyond these counts, or on tiles below [`SMALLEST_TILE`], where they would only be clutter.
const MOST_NUMBERS: usize = 40;
const MOST_ARROWS: usize = 80;
const SMALLEST_TILE: f32 = 20.0;
/// How far a route's line lies from the middle of a tile, as a fraction of a tile.
const LINE_SHIFT: f32 = 4.0 / 48.0;

/// Returns the places where a route takes documents, picks and new keys, in order, or none if there are too many.
pub fn pickups(route: &[Stride]) -> Vec<Pos> {
    let places: Vec<_> = route.iter().filter(|stride| stride.gains()).map(Stride::to).collect();
    if places.len() > MOST_NUMBERS { Vec::new() } else { places }
}

impl Placement {
    /// Numbers these places. Each number sits in the corner towards which the line of that tone is shifted.
    pub fn numbers(self, places: &[Pos], tone: Tone) -> impl Iterator<Item = Element> {
        let (size, corner) = ((self.tile * 0.3).round().clamp(10.0, 16.0), if tone == Tone::You { -0.5 } else { 0.46 });
        (1..).zip(places).filter(move |_| self.tile >= SMALLEST_TILE).map(move |(number, &pos)| {
            let label = row([text(format!("{number}"), size, tone).bold()]).pad(3.0, 0.0).filled(Tone::Night, size);
            pinned(self.centre_of(pos) + corner * self.tile, label)
        })
    }

    /// Puts an arrow on each straight stretch of the line of this tone, off centre so that opposite arrows do not overlap.
    pub fn arrows(self, route: &[Stride], tone: Tone) -> Vec<Element> {
        let (colour, shift) =
            if tone == Tone::You { (palette::YOU, -LINE_SHIFT) } else { (palette::SOLVER, LINE_SHIFT) };
        let stretches = route.chunk_by(|a, b| a.direction == b.direction && a.is_step == b.is_step);
        let middles: Vec<_> =
            stretches.map(|it| it[it.len() / 2]).filter(|it| it.is_step).take(MOST_ARROWS + 1).collect();
        let arrow = |stride: &Stride| {
            let (from, way) = (self.centre_of(stride.from), self.centre_of(stride.to()) - self.centre_of(stride.from));
            let picture = icon(Sprite::Arrow(colour), (self.tile * 0.36).round().clamp(12.0, 26.0));
            pinned(from + 0.66 * way + shift * self.tile, picture.turned(Rot2::radians(way.to_angle())))
        };
        middles.iter().filter(|_| self.tile >= SMALLEST_TILE && middles.len() <= MOST_ARROWS).map(arrow).collect()
    }
}
