//! The plain search space, which tries every move with the rules' own step function, and so is right for any tile.

use super::frontier::is_same;
use super::space::{FutureMoves, Goal, OUTSIDE, Space, Transition};
use crate::effort::{Meter, Shared};
use crate::rules::{Direction, Grid, Level, Pickup, Pos, State, StatePacker, Stride, Tile};

/// A position begins with two words that each hold two numbers: the place and the switch that may not be stepped on
/// again, then the documents and the pick-ups. What the [`StatePacker`] writes comes after them.
const HEADER: usize = 2;

pub struct Plain<'a> {
    level: &'a Level,
    from: &'a State,
    goal: Goal,
    packer: StatePacker,
    places: Vec<Pos>,
    numbers: Grid<u32>,
    /// Each move that leads in from the street, with the place where it begins.
    ways_in: Vec<(Pos, Direction)>,
    start: Vec<u64>,
    most_documents: u32,
    /// The state that positions are unpacked into. It is kept so that its grid is allocated only once.
    unpacked: Shared<State>,
}

impl<'a> Plain<'a> {
    pub async fn new(level: &'a Level, from: &'a State, goal: Goal, meter: &Meter) -> Self {
        let plan = &level.plan;
        let (mut places, mut numbers, mut most_documents) = (vec![Pos::START], Grid::new(plan, OUTSIDE as u32), 0);
        for (pos, tile) in plan.tiles().filter(|(_, tile)| !tile.is_solid()) {
            numbers[pos] = places.len() as u32;
            places.push(pos);
            most_documents += u32::from(tile.is_document() && !from.has_used(pos) && goal.counts(pos));
            meter.spend(30).await;
        }
        let street = plan.positions().filter(|&pos| plan.is_street(pos));
        let ways_in = street.filter_map(|pos| Some((pos, plan.inward(pos)?)));
        let ways_in = ways_in.filter(|&(pos, way)| plan.is_walkable(pos + way)).collect();
        let packer = StatePacker::new(plan, |pos| goal.counts(pos));
        let mut start = vec![0; HEADER + packer.words()];
        start[0] = numbers[from.at()].into();
        packer.pack(from, &mut start[HEADER..]);
        let unpacked = Shared::new(from.clone());
        Self { level, from, goal, packer, places, numbers, ways_in, start, most_documents, unpacked }
    }

    /// Whether going from one position to the next changes anything but where the thief stands.
    pub(super) fn is_event(&self, from: &[u64], to: &[u64]) -> bool {
        from[1..] != to[1..]
    }

    /// Tries each step from a position, and shows `found` those that the rules allow. Returns the work done.
    fn try_steps(&self, from: &[u64], next: &mut [u64], mut found: impl FnMut(&[u64], Transition, Stride)) -> usize {
        let (plan, state) = (&self.level.plan, &mut *self.unpacked.lock());
        let indoors = Direction::ALL.map(|way| (self.places[self.place(from)], way));
        let steps = if self.place(from) == OUTSIDE { &self.ways_in[..] } else { &indoors };
        for &(at, way) in steps {
            self.packer.unpack(&from[HEADER..], at, state);
            let Ok(stride) = state.step(plan, way) else { continue };
            self.packer.pack(state, &mut next[HEADER..]);
            state.take_back(plan, stride);

            let (place, latest_switch) = (u64::from(self.numbers[stride.to()]), from[0] >> 32);
            let forbidden_switch = match plan.tile(stride.to()) {
                _ if self.goal != Goal::ParWithoutFiddling || place == OUTSIDE as u64 => 0,
                Tile::Switch if place == latest_switch => continue,
                Tile::Switch => place,
                Tile::Floor => latest_switch,
                _ => 0,
            };
            let is_document = stride.pickup == Some(Pickup::Document);
            let picks_up = stride.gains() && (!is_document || self.goal.counts(stride.to()));
            next[0] = forbidden_switch << 32 | place;
            next[1] = from[1] + (u64::from(picks_up) << 32) + u64::from(picks_up && is_document);
            found(next, Transition { steps: 1, place: place as usize, picks_up }, stride);
        }
        steps.len() * 60 * self.packer.words()
    }
}

impl Space for Plain<'_> {
    fn start(&self) -> &[u64] {
        &self.start
    }

    fn successors(&self, from: &[u64], next: &mut [u64], found: &mut dyn FnMut(&[u64], Transition)) -> usize {
        self.try_steps(from, next, |position, transition, _| found(position, transition))
    }

    fn place(&self, position: &[u64]) -> usize {
        position[0] as u32 as usize
    }

    fn places(&self) -> &[Pos] {
        &self.places
    }

    fn documents(&self, position: &[u64]) -> u32 {
        position[1] as u32
    }

    fn pickups(&self, position: &[u64]) -> u32 {
        (position[1] >> 32) as u32
    }

    fn most_documents(&self) -> u32 {
        self.most_documents
    }

    fn moves<'b>(&'b self, path: Vec<&'b [u64]>, meter: &'b Meter) -> FutureMoves<'b> {
        Box::pin(async move {
            let (mut at, mut moves, mut next) = (self.from.at(), Vec::new(), self.start.clone());
            for pair in path.windows(2) {
                let mut step = None;
                let work = self.try_steps(pair[0], &mut next, |position, _, stride| {
                    step = step.or(is_same(position, pair[1]).then_some(stride));
                });
                let step = step?;
                moves.extend(self.level.plan.street_moves(at, step.from).unwrap_or_default());
                moves.push(step.direction);
                at = step.to();
                meter.spend(work).await;
            }
            Some(moves)
        })
    }
}
