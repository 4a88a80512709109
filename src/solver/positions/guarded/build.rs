//! Builds the tables of the space for levels with guards, from a level and a position in it.

use super::super::flags::{Flag, Packing};
use super::super::space::{Goal, OUTSIDE};
use super::tours::Tours;
use super::{Guarded, Place, Thing, WALL};
use crate::effort::Meter;
use crate::rules::{Direction, Grid, Keys, Letter, Level, Plan, Pos, State, Tile};
use crate::solver::reach::Reach;

/// Hands out the flags of a position, and remembers which of them stand for documents and for pick-ups.
struct Things<'a> {
    plan: &'a Plan,
    from: &'a State,
    goal: Goal,
    packing: Packing,
    /// For each letter whose key lies in the building and is not held yet, the flag of holding it.
    keys: [Option<Flag>; Letter::COUNT],
    has_picks: bool,
    documents: Vec<Flag>,
    pickups: Vec<Flag>,
}

impl<'a> Things<'a> {
    fn new(plan: &'a Plan, from: &'a State, goal: Goal, places: usize, most_picks: u32) -> Self {
        let (mut packing, mut keys) = (Packing::new(places, most_picks), [None; Letter::COUNT]);
        for letter in Letter::all().filter(|&letter| !from.keys().has(letter) && plan.has(Tile::Key(letter))) {
            keys[letter.index()] = Some(packing.new_flag());
        }
        let pickups = keys.into_iter().flatten().collect();
        Self { plan, from, goal, packing, keys, has_picks: most_picks > 0, documents: Vec::new(), pickups }
    }

    /// Returns what is left of a tile that is not a wall. What has been taken or opened is floor.
    fn at(&mut self, pos: Pos) -> Thing {
        let item = |taken, is_pick, flips, counts| Thing::Item { taken, is_pick, flips, counts };
        match self.plan.tile(pos) {
            Tile::Shutter => Thing::Shutter(self.packing.new_flag()),
            _ if self.from.has_used(pos) => Thing::Floor,
            tile @ (Tile::Document | Tile::Prize) if tile == Tile::Prize || self.goal.counts(pos) => {
                let (taken, counts) = (self.packing.new_flag(), self.goal.counts(pos));
                self.documents.extend(counts.then_some(taken));
                self.pickups.extend(counts.then_some(taken));
                item(taken, false, tile == Tile::Prize, counts)
            }
            Tile::Pick => {
                let taken = self.packing.new_flag();
                self.pickups.push(taken);
                item(taken, true, false, true)
            }
            Tile::Key(letter) => self.keys[letter.index()].map_or(Thing::Floor, |held| item(held, false, false, true)),
            Tile::Door(letter) if !self.from.keys().has(letter) => {
                Thing::Door { key: self.keys[letter.index()], picked: self.has_picks.then(|| self.packing.new_flag()) }
            }
            Tile::Switch => Thing::Switch,
            Tile::Gate { open } => Thing::Gate { when_flipped: !open },
            Tile::Floor | Tile::Wall | Tile::Guard | Tile::Document | Tile::Prize | Tile::Door(_) => Thing::Floor,
        }
    }

    fn mask(&self, flags: &[Flag]) -> Vec<u64> {
        let mut mask = self.packing.blank();
        flags.iter().for_each(|flag| flag.flip(&mut mask));
        mask
    }
}

fn bits_for(largest: usize) -> u32 {
    usize::BITS - largest.leading_zeros()
}

impl<'a> Guarded<'a> {
    pub async fn new(level: &'a Level, from: &'a State, goal: Goal, meter: &Meter) -> Self {
        let plan = &level.plan;
        let (mut positions, mut numbers, mut most_picks) =
            (vec![Pos::START], Grid::new(plan, OUTSIDE as u32), from.picks());
        for (pos, tile) in plan.tiles() {
            numbers[pos] = if tile.is_solid() { WALL } else { positions.len() as u32 };
            positions.extend((!tile.is_solid()).then_some(pos));
            most_picks += u32::from(tile == Tile::Pick);
            meter.spend(10).await;
        }
        let mut things = Things::new(plan, from, goal, positions.len(), most_picks);
        let mut places = vec![Place { thing: Thing::Floor, neighbours: [WALL; 4], stretches: [WALL; 2] }];
        for (&pos, number) in positions.iter().zip(0..).skip(1) {
            let neighbours = Direction::ALL.map(|way| numbers[pos + way]);
            // A stretch is numbered by its first place, which comes earlier in reading order than the rest.
            let stretch = |axis: usize, back: Direction| match neighbours[back as usize] {
                earlier if earlier == WALL || earlier == OUTSIDE as u32 => number,
                earlier => places[earlier as usize].stretches[axis],
            };
            let stretches = [stretch(0, Direction::Left), stretch(1, Direction::Up)];
            places.push(Place { thing: things.at(pos), neighbours, stretches });
            meter.spend(30).await;
        }
        let is_way_in = |&place: &u32| places[place as usize].neighbours.contains(&(OUTSIDE as u32));
        let mark_bits = 2 + bits_for(plan.width().max(plan.height()) - 1);
        let flipped = things.packing.new_flag();
        let guards =
            from.guards().iter().map(|_| things.packing.new_field(bits_for(places.len()) + mark_bits)).collect();
        let (documents, pickups) = (things.mask(&things.documents), things.mask(&things.pickups));
        // Gadgets and guards can only stand in the way, and a pick may open any door.
        let reach = Reach::new(plan, if plan.has(Tile::Pick) { Keys::ALL } else { from.keys() });
        let is_wanted = |&&pos: &&Pos| plan.tile(pos).is_document() && !from.has_used(pos) && goal.counts(pos);
        let in_reach = positions.iter().filter(is_wanted).filter(|&&pos| reach.includes(pos));
        let in_reach = Vec::from_iter(in_reach.map(|&pos| numbers[pos] as usize));
        meter.spend(40 * positions.len()).await;
        let ways_in = Vec::from_iter((1..places.len() as u32).filter(is_way_in));
        let tours = Tours::new(&places, &ways_in, &in_reach, meter).await;
        let mut space = Self {
            plan,
            thief_start: from.at(),
            ways_in,
            places,
            positions,
            start: Vec::new(),
            packing: things.packing,
            flipped,
            guards,
            mark_bits,
            most_documents: in_reach.len() as u32,
            tours,
            documents,
            pickups,
        };
        space.start = space.position_of(from, &numbers);
        space
    }

    fn position_of(&self, from: &State, numbers: &Grid<u32>) -> Vec<u64> {
        let mut position = self.packing.blank();
        self.packing.set_stop(&mut position, numbers[from.at()] as usize);
        self.packing.add_picks(&mut position, from.picks().into());
        if from.is_flipped() {
            self.flipped.flip(&mut position);
        }
        for (place, &pos) in self.places.iter().zip(&self.positions) {
            if let Thing::Shutter(closed) = place.thing
                && (from.has_used(pos) || from.at() == pos || from.guard_at(pos).is_some())
            {
                closed.flip(&mut position);
            }
        }
        let mut guards = Vec::from_iter(from.guards().iter().map(|guard| self.packed(numbers[guard.at], guard.mark)));
        guards.sort_unstable();
        self.guards.iter().zip(guards).for_each(|(field, guard)| field.set(&mut position, guard));
        position
    }
}
