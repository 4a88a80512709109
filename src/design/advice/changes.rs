//! Lists every single change that is worth trying on a level, for one aim.

use super::aim::Aim;
use super::change::Change;
use crate::rules::{Direction, Letter, Level, MOST_GUARDS, Plan, Pos, Tile};

/// Changes are looked up by number, since a large plan has too many moves to list.
pub(super) struct Changes {
    /// Every change but the moves.
    listed: Vec<Change>,
    things: Vec<Pos>,
    floor: Vec<Pos>,
}

impl Changes {
    pub fn of(level: &Level, aim: Aim, pins: &[Pos]) -> Self {
        let plan = &level.plan;
        let additions = if aim == Aim::Smaller { vec![Tile::Wall] } else { additions(level) };
        let has_gates = has_gates(plan);
        let (mut listed, mut things, mut floor) = (Vec::new(), Vec::new(), Vec::new());
        for (pos, tile) in plan.tiles().filter(|(pos, _)| !pins.contains(pos)) {
            let mut lay = |tiles: &[Tile]| listed.extend(tiles.iter().map(|&tile| Change::Set(pos, tile)));
            let is_beside_floor = || Direction::ALL.into_iter().any(|way| plan.is_walkable(pos + way));
            match tile {
                Tile::Wall if aim == Aim::Smaller || !is_beside_floor() => {}
                Tile::Floor => lay(&additions),
                // Without a chosen aim, no suggestion costs the level a document.
                Tile::Document | Tile::Prize if aim == Aim::Gap => {}
                _ => lay(&[Tile::Floor]),
            }
            match tile {
                _ if aim == Aim::Smaller => continue,
                Tile::Document if has_gates => lay(&[Tile::Prize]),
                Tile::Prize => lay(&[Tile::Document]),
                _ => {}
            }
            match tile {
                Tile::Wall => {}
                Tile::Floor => floor.push(pos),
                _ => things.push(pos),
            }
        }
        listed.extend(cuts(plan, pins).filter(|_| aim == Aim::Smaller));
        Self { listed, things, floor }
    }

    pub fn count(&self) -> u64 {
        self.listed.len() as u64 + self.things.len() as u64 * self.floor.len() as u64
    }

    /// Returns the change with this number. The numbering is scattered, so that the first few are a fair sample.
    pub fn nth(&self, number: u64) -> Change {
        // This prime is larger than any count, so multiplying by it visits every change exactly once.
        const STRIDE: u128 = 1_000_000_000_039;
        let number = (u128::from(number) * STRIDE % u128::from(self.count())) as u64;
        let floors = self.floor.len() as u64;
        match number.checked_sub(self.listed.len() as u64) {
            Some(rest) => {
                Change::Move { from: self.things[(rest / floors) as usize], to: self.floor[(rest % floors) as usize] }
            }
            None => self.listed[number as usize],
        }
    }
}

fn has_gates(plan: &Plan) -> bool {
    plan.has(Tile::Gate { open: true }) || plan.has(Tile::Gate { open: false })
}

/// The tiles that could be laid on floor. One that needs a partner, as a gate needs a switch, is left out without it.
fn additions(level: &Level) -> Vec<Tile> {
    let plan = &level.plan;
    let has_flipper = plan.has(Tile::Switch) || plan.has(Tile::Prize);
    let tiles = [
        (Tile::Wall, true),
        (Tile::Document, true),
        (Tile::Shutter, true),
        (Tile::Pick, plan.tiles().any(|(_, tile)| tile.lock(level.keys).is_some())),
        (Tile::Switch, has_gates(plan)),
        (Tile::Gate { open: false }, has_flipper),
        (Tile::Gate { open: true }, has_flipper),
        (Tile::Guard, plan.guards().count() < MOST_GUARDS),
    ];
    let pairs = Letter::all().map(|letter| [Tile::Key(letter), Tile::Door(letter)]);
    let lettered = pairs.flat_map(|[key, door]| [(key, plan.has(door)), (door, plan.has(key))]);
    // A door with no key is of use where there is a lockpick.
    let is_unused = |&letter: &Letter| !level.keys.has(letter) && !plan.has(Tile::Key(letter));
    let to_pick = Letter::all().find(is_unused).map(|letter| (Tile::Door(letter), plan.has(Tile::Pick)));
    tiles.into_iter().chain(lettered).chain(to_pick).filter_map(|(tile, is_of_use)| is_of_use.then_some(tile)).collect()
}

/// The rows and columns that hold only walls and floor, and no pin.
fn cuts(plan: &Plan, pins: &[Pos]) -> impl Iterator<Item = Change> {
    let (mut rows, mut columns) = (vec![plan.height() > 1; plan.height()], vec![plan.width() > 1; plan.width()]);
    for (pos, _) in plan.tiles().filter(|(pos, tile)| !matches!(tile, Tile::Floor | Tile::Wall) || pins.contains(pos)) {
        (rows[pos.y as usize], columns[pos.x as usize]) = (false, false);
    }
    let bare = |lines: Vec<bool>| (0..).zip(lines).filter_map(|(line, is_bare)| is_bare.then_some(line));
    bare(rows).map(Change::CutRow).chain(bare(columns).map(Change::CutColumn))
}
