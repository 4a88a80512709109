//! The kinds of effect, and where each is drawn at each moment.

use std::f32::consts::PI;

use bevy::prelude::*;

use crate::art::palette::{self, Rgb};
use crate::game::board::{CURTAINS_Z, EFFECTS_Z};
use crate::game::ui::Counter;

pub const PULSE_SECONDS: f32 = 0.26;
pub const SLAM_SECONDS: f32 = 0.15;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// An item flies from where it lay to its counter, or floats up if no counter is in view.
    Taken(Counter),
    /// An item flies back from its counter.
    Returned(Counter),
    /// A door swings open.
    Swung,
    /// A shutter comes down, or a gate comes up out of the floor.
    Shut { from_above: bool },
    /// A shutter rolls up, or a gate sinks into the floor.
    Opened { upwards: bool },
    /// The tile as it was is shown under a `Shut`, since the tilemap already shows it shut. 0 is the lowest layer.
    Before(u8),
    /// A spark runs along the rows and columns to this offset. Those that follow the first are smaller.
    Pulse { to: Vec2, size: f32 },
    /// A puff of dust drifts this way.
    Dust(Vec2),
    /// A ring spreads out.
    Ripple,
    /// A picture stays on its tile for a moment.
    Noted,
    /// A ring closes in on something and stays a while.
    Beacon,
    /// An arrow points in this direction.
    Pointer(Vec2),
    /// The piece of confetti with this number.
    Confetti(u8),
}

/// What an effect needs to know of the window. Places are in tiles, measured from the effect's own tile.
pub struct Stage {
    /// How many tiles make one unit of the interface.
    pub unit: f32,
    pub area: Rect,
    pub counter: Option<Vec2>,
    /// Whether the player has asked for reduced motion.
    pub is_still: bool,
}

/// How an effect is drawn at one moment.
pub struct Frame {
    pub shift: Vec2,
    pub scale: Vec2,
    pub turn: f32,
    pub alpha: f32,
    pub z: f32,
}

const AT_REST: Frame = Frame { shift: Vec2::ZERO, scale: Vec2::ONE, turn: 0.0, alpha: 1.0, z: EFFECTS_Z };

impl Kind {
    pub fn seconds(self) -> f32 {
        match self {
            Self::Shut { .. } | Self::Before(_) => SLAM_SECONDS,
            Self::Pulse { .. } => PULSE_SECONDS,
            Self::Opened { .. } | Self::Returned(_) => 0.25,
            Self::Swung | Self::Dust(_) => 0.4,
            Self::Taken(_) | Self::Ripple => 0.55,
            Self::Noted => 0.7,
            Self::Beacon | Self::Pointer(_) => 1.4,
            Self::Confetti(_) => 1.9,
        }
    }

    /// Whether the effect is drawn in place of its tile, or over it at the tile's own size.
    pub fn stands_for_tile(self) -> bool {
        matches!(self, Self::Swung | Self::Shut { .. } | Self::Opened { .. } | Self::Before(_) | Self::Noted)
    }

    pub fn counter(self) -> Option<Counter> {
        if let Self::Taken(counter) | Self::Returned(counter) = self { Some(counter) } else { None }
    }

    /// `time` runs from 0 to 1 while the effect moves, and is negative while it waits for its start.
    pub fn frame(self, time: f32, stage: &Stage) -> Frame {
        let ease = |time: f32| if stage.is_still { 1.0 } else { EaseFunction::CubicOut.sample_clamped(time) };
        let (is_waiting, time) = (time < 0.0, time.max(0.0));
        let (eased, fading, lingering) = (ease(time), 1.0 - time * time, (4.0 - 4.0 * time).min(1.0));
        // Rings and arrows are enlarged where tiles are tiny, so that they can be noticed on a large plan.
        let noticeable = (16.0 * stage.unit).max(1.0);
        match self {
            Self::Before(layer) => Frame { z: EFFECTS_Z - 1.0 + 0.1 * f32::from(layer), ..AT_REST },
            Self::Shut { from_above } => slid(time * time, from_above),
            Self::Opened { upwards } => slid(1.0 - eased, upwards),
            Self::Swung => Frame {
                shift: Vec2::NEG_X * 0.45 * eased,
                scale: Vec2::new(1.0 - 0.9 * eased, 1.0),
                alpha: lingering,
                ..AT_REST
            },
            Self::Taken(_) if is_waiting => AT_REST,
            _ if is_waiting => Frame { alpha: 0.0, ..AT_REST },
            Self::Taken(_) => flown(time, stage),
            Self::Returned(_) => flown(1.0 - time, stage),
            Self::Pulse { to, size } => {
                let run = time * to.abs().element_sum();
                let shift = to.signum() * Vec2::new(run.min(to.x.abs()), (run - to.x.abs()).max(0.0));
                Frame { shift, scale: Vec2::splat(size), turn: 4.0 * time, z: EFFECTS_Z + 0.5, ..AT_REST }
            }
            Self::Dust(way) => Frame {
                shift: Vec2::Y * 0.42 + way * (0.5 + 0.6 * eased),
                scale: Vec2::splat(0.22 + 0.3 * eased),
                alpha: 0.8 * (1.0 - time),
                ..AT_REST
            },
            Self::Ripple => Frame { scale: Vec2::splat(0.8 + eased), alpha: fading * fading, ..AT_REST },
            Self::Noted => Frame { scale: Vec2::splat(noticeable), alpha: lingering, ..AT_REST },
            Self::Beacon => {
                Frame { scale: Vec2::splat((2.8 - 1.4 * ease(3.0 * time)) * noticeable), alpha: lingering, ..AT_REST }
            }
            Self::Pointer(towards) => Frame {
                shift: towards * (0.6 + 0.3 * ease(3.0 * time)) * noticeable,
                scale: Vec2::splat(0.75 * noticeable),
                turn: -towards.to_angle(),
                alpha: lingering,
                ..AT_REST
            },
            Self::Confetti(piece) => Frame { alpha: lingering, ..thrown(piece, time, stage) },
        }
    }
}

/// Shows this share of a tile's height, held to the tile's top or to its bottom.
fn slid(share: f32, is_at_top: bool) -> Frame {
    let way = if is_at_top { Vec2::NEG_Y } else { Vec2::Y };
    Frame { shift: way * (1.0 - share) / 2.0, scale: Vec2::new(1.0, share), ..AT_REST }
}

/// An item jumps up from its tile, and then speeds to its counter.
fn flown(time: f32, stage: &Stage) -> Frame {
    let jump = EaseFunction::CubicOut.sample_clamped(time / 0.35);
    let Some(counter) = stage.counter else {
        return Frame { shift: Vec2::NEG_Y * 0.9 * jump, alpha: 1.0 - time * time, ..AT_REST };
    };
    let flight = EaseFunction::QuadraticInOut.sample_clamped((time - 0.25) / 0.75);
    Frame {
        shift: (Vec2::NEG_Y * 0.8 * jump).lerp(counter, flight),
        scale: Vec2::splat((1.0 + 0.2 * jump).lerp(40.0 * stage.unit, flight)),
        turn: -0.5 * (PI * flight).sin(),
        z: CURTAINS_Z + 1.0,
        ..AT_REST
    }
}

/// A piece of confetti is thrown from one of the lower corners of the board's area, and flutters down.
fn thrown(piece: u8, time: f32, stage: &Stage) -> Frame {
    // Multiples of irrational numbers spread the pieces evenly, with no visible pattern.
    let spread = (f32::from(piece) * Vec2::new(0.754_878, 0.569_840)).fract();
    let burst = EaseFunction::QuinticOut.sample_clamped(time);
    let across = burst * (0.05 + 0.6 * spread.x) + 0.012 * (14.0 * time + f32::from(piece)).sin();
    let height = burst * (0.45 + 0.65 * spread.y) - 0.45 * time * time;
    let share = Vec2::new(if piece.is_multiple_of(2) { across } else { 1.0 - across }, 1.0 - height);
    Frame {
        shift: stage.area.min + share * stage.area.size(),
        scale: stage.unit * Vec2::new(13.0, 8.0 * (18.0 * time * (0.5 + spread.x)).cos()),
        turn: f32::from(piece) + 7.0 * time * (spread.y - 0.5),
        z: CURTAINS_Z + 1.0,
        ..AT_REST
    }
}

pub fn confetti_colour(piece: u8) -> Rgb {
    const COLOURS: [Rgb; 5] = [palette::YOU, palette::PAPER, palette::SOLVER, palette::YOU, palette::LOSS];
    COLOURS[usize::from(piece) % COLOURS.len()]
}
