//! Chooses the effects that follow from each cue, and when each starts.

use std::time::Duration;

use bevy::prelude::*;

use super::Effect;
use super::kind::{Kind, PULSE_SECONDS, SLAM_SECONDS};
use crate::art::palette::{self, Rgb};
use crate::art::{Doorway, Scene, Shutter, Sprite};
use crate::game::board::centre;
use crate::game::board::motion::Motion;
use crate::game::cue::Cue;
use crate::game::ui::Counter;
use crate::rules::{Blocked, Direction, Letter, Pickup, Pos, Stride, Tile};

/// How many doors, gates or keys answer at once. The nearest are chosen.
const MOST_ANSWERING: usize = 12;
/// How many of the eventful moves in one action get their effects. The last are chosen.
const MOST_MOVES: usize = 6;
const CONFETTI: u8 = 90;
/// How long after the stars begin to land the third one is in place.
const THIRD_STAR: Duration = Duration::from_millis(700);

/// Collects the effects of one frame's cues. The scene already shows what the cues announce.
pub struct Script<'a> {
    pub scene: &'a Scene,
    pub motion: &'a Motion,
    pub now: Duration,
    pub effects: Vec<Effect>,
    /// Whether the effects that are already running would now mislead.
    pub ends_others: bool,
}

impl Script<'_> {
    pub fn follow(&mut self, cue: &Cue) {
        match cue {
            Cue::Walked(strides) => self.walk(strides),
            Cue::TookBack(strides) => {
                self.end_others();
                self.take_back(strides);
            }
            Cue::Bumped(direction, obstacle) => self.bump(*direction, *obstacle),
            Cue::MadePar => self.effects.extend((0..CONFETTI).map(|piece| Effect {
                kind: Kind::Confetti(piece),
                picture: None,
                at: Pos::default(),
                start: self.now + THIRD_STAR,
            })),
            Cue::Skipped => self.end_others(),
            _ => {}
        }
    }

    fn end_others(&mut self) {
        self.effects.clear();
        self.ends_others = true;
    }

    fn add(&mut self, kind: Kind, picture: Sprite, at: Pos, start: Duration) {
        self.effects.push(Effect { kind, picture: Some(picture), at, start });
    }

    fn tile(&self, at: Pos) -> Tile {
        self.scene.level().plan.tile(at)
    }

    fn doorway(&self, at: Pos) -> Doorway {
        Doorway::at(&self.scene.level().plan, at)
    }

    fn nearest(&self, tile: Tile) -> Vec<Pos> {
        let at = self.scene.state().at();
        let distance = |pos: &Pos| (pos.x - at.x).pow(2) + (pos.y - at.y).pow(2);
        let mut places = self.scene.places_of(tile).to_vec();
        if places.len() > MOST_ANSWERING {
            places.select_nth_unstable_by_key(MOST_ANSWERING, distance);
            places.truncate(MOST_ANSWERING);
        }
        places.sort_by_key(distance);
        places
    }

    /// Returns the last moves that did more than walk, each with the time at which the drawn thief finishes it.
    fn eventful(&self, strides: &[Stride]) -> Vec<(Stride, Duration)> {
        let timed = strides.iter().rev().enumerate().filter(|(_, it)| it.pickup.is_some() || it.works_gadget());
        timed.take(MOST_MOVES).map(|(later, &stride)| (stride, self.now + self.motion.time_until(later))).collect()
    }

    /// Returns the picture of what a move picked up, and the counter that holds it.
    fn loot(&self, stride: Stride) -> Option<(Sprite, Counter)> {
        Some(match stride.pickup? {
            Pickup::Document => (Sprite::of(Tile::Document), Counter::Documents),
            _ => (Sprite::of(self.tile(stride.to())), Counter::InHand),
        })
    }

    fn walk(&mut self, strides: &[Stride]) {
        for (stride, arrival) in self.eventful(strides) {
            let to = stride.to();
            if let Some((picture, counter)) = self.loot(stride) {
                self.add(Kind::Taken(counter), picture, to, arrival);
            }
            if let Some(Pickup::Key(letter)) = stride.pickup {
                self.unlock(letter, to, arrival);
            }
            if stride.spends_pick {
                self.add(Kind::Returned(Counter::InHand), Sprite::of(Tile::Pick), to, self.now);
                self.add(Kind::Swung, Sprite::of(self.tile(to)), to, self.now);
            }
            if stride.closes_shutter {
                let [before, after] =
                    [Shutter::Closing, Shutter::Closed].map(|it| Sprite::Shutter(it, self.doorway(stride.from)));
                self.shut(stride.from, [before, after], true, arrival);
            }
        }
        let arrival = self.now + self.motion.time_until(0);
        for from in self.shutters_left_by_guards(strides, true) {
            let [before, after] = [Shutter::Closing, Shutter::Closed].map(|it| Sprite::Shutter(it, self.doorway(from)));
            self.shut(from, [before, after], true, arrival);
        }
        self.flip(strides, true, arrival);
    }

    fn take_back(&mut self, strides: &[Stride]) {
        for (stride, _) in self.eventful(strides) {
            if let Some((picture, counter)) = self.loot(stride) {
                self.add(Kind::Returned(counter), picture, stride.to(), self.now);
            }
            if stride.closes_shutter {
                let shutter = Sprite::Shutter(Shutter::Closed, self.doorway(stride.from));
                self.add(Kind::Opened { upwards: true }, shutter, stride.from, self.now);
            }
        }
        for from in self.shutters_left_by_guards(strides, false) {
            self.add(
                Kind::Opened { upwards: true },
                Sprite::Shutter(Shutter::Closed, self.doorway(from)),
                from,
                self.now,
            );
        }
        self.flip(strides, false, self.now);
    }

    /// Returns the tiles from which and to which the guards walked in the last of these moves. `is_made` tells whether
    /// that move has been made, or has been taken back.
    fn guard_steps(&self, strides: &[Stride], is_made: bool) -> Vec<(Pos, Pos)> {
        let moves = strides.last().map(|last| last.guards).unwrap_or_default();
        let walked =
            self.scene.state().guards().iter().zip(moves).filter_map(|(guard, done)| Some((guard.at, done.walked?)));
        walked.map(|(at, way)| if is_made { (at + way.opposite(), at) } else { (at, at + way) }).collect()
    }

    fn shutters_left_by_guards(&self, strides: &[Stride], is_made: bool) -> Vec<Pos> {
        let left = self.guard_steps(strides, is_made).into_iter().map(|(from, _)| from);
        left.filter(|&from| self.tile(from) == Tile::Shutter).collect()
    }

    /// Sends a train of sparks from one tile to another, and returns the time at which the first arrives.
    fn pulse(&mut self, colour: Rgb, from: Pos, to: Pos, start: Duration) -> Duration {
        for (nth, size) in (0..).zip([0.62, 0.44, 0.3]) {
            let kind = Kind::Pulse { to: centre(to) - centre(from), size };
            self.add(kind, Sprite::Spark(colour), from, start + nth * Duration::from_millis(30));
        }
        start + Duration::from_secs_f32(PULSE_SECONDS)
    }

    fn unlock(&mut self, letter: Letter, key: Pos, start: Duration) {
        let colour = palette::of_letter(letter);
        // A door that a pick has opened stays as it is.
        for door in self.nearest(Tile::Door(letter)).into_iter().filter(|&door| !self.scene.state().has_used(door)) {
            let arrival = self.pulse(colour, key, door, start);
            self.add(Kind::Swung, Sprite::Door(letter), door, arrival);
            self.add(Kind::Ripple, Sprite::Ring(colour), door, arrival);
        }
    }

    /// Shows the gates changing, if these moves have left them flipped.
    fn flip(&mut self, strides: &[Stride], is_made: bool, start: Duration) {
        let by_guards = self
            .guard_steps(strides, is_made)
            .into_iter()
            .map(|(_, to)| to)
            .filter(|&to| self.tile(to) == Tile::Switch);
        let flips = Vec::from_iter(strides.iter().filter(|stride| stride.flips_gates).map(Stride::to).chain(by_guards));
        let Some(&switch) = flips.last().filter(|_| flips.len() % 2 == 1) else { return };
        self.add(Kind::Ripple, Sprite::Ring(palette::CIRCUIT), switch, start);
        for gate in [true, false].map(|open| self.nearest(Tile::Gate { open })).concat() {
            let arrival = self.pulse(palette::CIRCUIT, switch, gate, start);
            let [open, shut] = [true, false].map(|open| Sprite::Gate { open, doorway: self.doorway(gate) });
            match self.scene.state().can_enter(&self.scene.level().plan, gate) {
                true => self.add(Kind::Opened { upwards: false }, shut, gate, arrival),
                false => self.shut(gate, [open, shut], false, arrival),
            }
        }
    }

    fn shut(&mut self, at: Pos, [before, after]: [Sprite; 2], from_above: bool, start: Duration) {
        self.add(Kind::Before(0), self.scene.ground(at), at, start);
        self.add(Kind::Before(1), before, at, start);
        self.add(Kind::Shut { from_above }, after, at, start);
        for way in [Vec2::new(-0.55, -0.05), Vec2::new(0.0, 0.1), Vec2::new(0.55, -0.05)] {
            self.add(Kind::Dust(way), Sprite::Dust, at, start + Duration::from_secs_f32(SLAM_SECONDS));
        }
    }

    /// Marks what is in the way, and points out whatever could open it.
    fn bump(&mut self, direction: Direction, obstacle: Blocked) {
        let thief = self.scene.state().at();
        let (colour, openers) = match obstacle {
            Blocked::Door(letter) => (palette::of_letter(letter), self.nearest(Tile::Key(letter))),
            Blocked::Gate => (palette::CIRCUIT, [Tile::Switch, Tile::Prize].map(|tile| self.nearest(tile)).concat()),
            Blocked::Guard(_) => {
                return self.add(Kind::Beacon, Sprite::Ring(palette::LOSS), thief + direction, self.now);
            }
            Blocked::Wall | Blocked::Shutter | Blocked::StreetEdge => (palette::TEXT, Vec::new()),
        };
        if !openers.is_empty() {
            self.end_others();
        }
        self.add(Kind::Noted, Sprite::Blocker, thief + direction, self.now);
        if let (Blocked::Door(_), Some(&key)) = (obstacle, openers.first()) {
            let towards = (centre(key) - centre(thief)).normalize_or(Vec2::X);
            self.add(Kind::Pointer(towards), Sprite::Arrow(colour), thief, self.now);
        }
        for opener in openers.into_iter().filter(|&at| !self.scene.state().has_used(at)) {
            self.add(Kind::Beacon, Sprite::Ring(colour), opener, self.now);
        }
    }
}

/// Returns what is left of an effect with reduced motion: a tile that has changed gets a ring that does not move.
pub fn still(effect: Effect, now: Duration) -> Option<Effect> {
    let ring = |colour| Some(Effect { kind: Kind::Noted, picture: Some(Sprite::Ring(colour)), start: now, ..effect });
    match (effect.kind, effect.picture?) {
        (Kind::Noted | Kind::Beacon | Kind::Pointer(_), _) => Some(effect),
        (Kind::Swung, Sprite::Door(letter)) => ring(palette::of_letter(letter)),
        (Kind::Shut { .. } | Kind::Opened { .. }, Sprite::Gate { .. }) => ring(palette::CIRCUIT),
        (Kind::Shut { .. } | Kind::Opened { .. }, _) => ring(palette::SHUTTER),
        _ => None,
    }
}
