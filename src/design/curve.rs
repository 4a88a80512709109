//! Looks at a pack's levels in order of play: what each brings in, and where the pack's difficulty goes wrong.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::warnings::{Concern, Warning};
use crate::rules::{Level, Pos, Tile};
use crate::solver::Bits;

/// A level makes a jump if it has this many more bits than any before it, in tenths.
const JUMP: u64 = 50;
/// A level with this many bits is too hard to learn a tile from.
const HARD: Bits = Bits::whole(8);

/// What the levels so far have shown the player. Side jobs may be skipped, so they teach nothing.
#[derive(Default)]
pub struct Curve {
    count: usize,
    /// The names of the tiles that have been met.
    met: Vec<&'static str>,
    hardest: Option<Bits>,
    /// The number of the first level with each [`fingerprint`].
    plans: HashMap<u64, usize>,
}

/// How a level stands among those before it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Placing {
    /// The names of the tiles that the player meets here for the first time.
    pub new_tiles: Vec<&'static str>,
    pub warnings: Vec<Warning>,
}

impl Curve {
    /// Adds the next level, whose `bits` are `None` if they are not known.
    pub fn add(&mut self, level: &Level, bits: Option<Bits>, is_side_job: bool) -> Placing {
        self.count += 1;
        let (new, mut warnings) = (self.new_tiles(level), Vec::new());
        let twin = *self.plans.entry(fingerprint(level)).or_insert(self.count);
        if twin != self.count {
            let message = format!("This is the plan of level {twin} again, or that plan turned or mirrored.");
            warnings.push(Warning::new(Concern::Twin, None, message));
        }
        if let Some((bits, hardest)) = bits.zip(self.hardest)
            && !is_side_job
            && bits.tenths() >= hardest.tenths() + JUMP
        {
            let message = format!("Difficulty jumps to {bits} bits here, from at most {hardest} before.");
            warnings.push(Warning::new(Concern::Jump, None, message));
        }
        if let Some(bits) = bits.filter(|&bits| bits >= HARD) {
            warnings.extend(new.iter().map(|&(pos, name)| {
                let message = format!("The {name} is first met here, in a hard level of {bits} bits.");
                Warning::new(Concern::HardLesson, Some(pos), message)
            }));
        }
        let new_tiles = Vec::from_iter(new.into_iter().map(|(_, name)| name));
        if !is_side_job {
            self.met.extend(&new_tiles);
            self.hardest = self.hardest.max(bits);
        }
        Placing { new_tiles, warnings }
    }

    /// Lists the first place and the name of each kind of tile that has not been met.
    fn new_tiles(&self, level: &Level) -> Vec<(Pos, &'static str)> {
        let mut new: Vec<(Pos, &str)> = Vec::new();
        for (pos, tile) in level.plan.tiles().filter(|(_, it)| !matches!(it, Tile::Floor | Tile::Wall | Tile::Document))
        {
            if !self.met.contains(&tile.name()) && new.iter().all(|&(_, name)| name != tile.name()) {
                new.push((pos, tile.name()));
            }
        }
        new
    }
}

/// Returns a number that is the same for levels whose plans differ only by being turned or mirrored.
fn fingerprint(level: &Level) -> u64 {
    let rows = Vec::from_iter(level.plan.rows());
    let (width, height) = (level.plan.width(), level.plan.height());
    let of_view = |view: u8| {
        let [is_mirrored, is_upside_down, is_on_its_side] = [1, 2, 4].map(|bit| view & bit != 0);
        let symbol = |x: usize, y: usize| {
            rows[if is_upside_down { height - 1 - y } else { y }][if is_mirrored { width - 1 - x } else { x }]
        };
        let symbols: Vec<_> = match is_on_its_side {
            true => (0..width).flat_map(|x| (0..height).map(move |y| symbol(x, y))).collect(),
            false => (0..height).flat_map(|y| (0..width).map(move |x| symbol(x, y))).collect(),
        };
        let mut hasher = DefaultHasher::new();
        (if is_on_its_side { height } else { width }, symbols, level.keys.to_string()).hash(&mut hasher);
        hasher.finish()
    };
    (0..8).map(of_view).min().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::level;

    fn concerns(levels: &[(&str, u64, bool)]) -> Vec<Vec<Concern>> {
        let mut curve = Curve::default();
        let mut add = |&(rows, bits, is_side_job)| curve.add(&level(rows, ""), Some(Bits::whole(bits)), is_side_job);
        levels.iter().map(|it| add(it).warnings.iter().map(|warning| warning.kind).collect()).collect()
    }

    #[test]
    fn a_climb_back_from_a_breather_is_no_jump_and_neither_is_a_side_job() {
        let found =
            concerns(&[("$", 6, false), ("$.", 1, false), ("$..", 10, false), ("$$", 30, true), ("$.$", 15, false)]);
        assert_eq!(found, [vec![], vec![], vec![], vec![], vec![Concern::Jump]]);
    }

    #[test]
    fn a_plan_is_known_again_however_it_is_turned_or_mirrored() {
        let views = ["*$. ...", ".$* ...", "... *$.", "... .$*", "*. $. ..", ".* .$ ..", ".. $. *.", ".. .$ .*"];
        assert_eq!(concerns(&views.map(|rows| (rows, 1, false)))[1..], [[Concern::Twin]; 7]);
        assert_eq!(concerns(&[("*$. ...", 1, false), ("*$ .. ..", 1, false)]), [[], []]);
    }

    #[test]
    fn a_tile_must_be_met_in_an_easy_level_of_the_main_path() {
        let found = concerns(&[("$!", 7, false), ("$?", 1, true), ("$!?", 8, false), ("$?.", 9, false)]);
        assert_eq!(found, [vec![], vec![], vec![Concern::HardLesson], vec![]]);
    }
}
