//! Goes through every order of pick-ups that could end within a limit of steps, adding one pick-up at a time.
//!
//! With gadgets one order can leave the thief in several positions, each at its own cost. Orders that leave the same
//! positions, at costs that differ alike, have the same future, and so are counted together.

use rustc_hash::FxHashMap;

use super::bound::Bound;
use super::tally::Tally;
use crate::effort::Meter;
use crate::solver::positions::{SMALL_SWEEP_BYTES, Space, Sweep, TooLarge};

const MOST_SITUATIONS: usize = 150_000;

/// Where an order leaves the thief. Orders with the same situation are counted together.
#[derive(PartialEq, Eq, Hash)]
struct Situation {
    /// A bit for each decoy that has been fetched.
    decoys: u64,
    /// The set of needed documents that are left, as the [`Bound`] numbers them.
    left: u64,
    /// The positions that the thief may be in, sorted, each with the steps that it costs beyond the cheapest.
    positions: Vec<(Vec<u64>, u32)>,
}

pub struct Round<'a> {
    pub space: &'a dyn Space,
    pub bound: &'a mut Bound,
    pub most_documents: u32,
    /// The stops of up to 64 decoys, which are keys and picks that the solver's route leaves lying.
    pub decoys: &'a [u8],
    pub limit: u32,
}

/// The orders that a round found. Figures within the limit are exact, and so are the rest unless `has_cut` is set.
pub struct Outcome {
    pub all: Tally,
    /// For each decoy, the orders that fetch it.
    pub with_decoy: Vec<Tally>,
    pub has_cut: bool,
}

/// The legs that lead on from a situation, to the street or to the next pick-up.
#[derive(Default)]
struct Legs {
    to_street: Option<u32>,
    /// For each leg to a pick-up, the stop and the position where it ends, and its steps.
    to_pickups: Vec<(u8, Vec<u64>, u32)>,
    has_cut: bool,
}

impl Round<'_> {
    pub async fn run(mut self, meter: &Meter) -> Result<Outcome, TooLarge> {
        let mut outcome =
            Outcome { all: Tally::default(), with_decoy: vec![Tally::default(); self.decoys.len()], has_cut: false };
        let start = Situation { decoys: 0, left: self.bound.all(), positions: vec![(self.space.start().to_vec(), 0)] };
        let (mut layer, mut sweep) =
            (vec![(start, Tally::of_empty_order())], Sweep::new(self.space, SMALL_SWEEP_BYTES));
        while !layer.is_empty() {
            let mut next = FxHashMap::<_, Tally>::default();
            for (situation, tally) in layer {
                let mut legs = self.legs(&situation, tally.ranks()[0].steps, &mut sweep, meter).await?;
                outcome.has_cut |= legs.has_cut;
                if let Some(steps) = legs.to_street {
                    let fetched =
                        (0..).zip(&mut outcome.with_decoy).filter(|(bit, _)| situation.decoys >> bit & 1 == 1);
                    fetched.map(|(_, it)| it).chain([&mut outcome.all]).for_each(|it| it.add(&tally, steps, None));
                }
                legs.to_pickups.sort_unstable();
                legs.to_pickups.dedup_by(|later, first| later.1 == first.1);
                for ends in legs.to_pickups.chunk_by_mut(|a, b| a.0 == b.0) {
                    let (stop, least) = (ends[0].0, ends.iter().fold(u32::MAX, |least, end| least.min(end.2)));
                    let decoy = self.decoys.iter().position(|&decoy| decoy == stop).map_or(0, |bit| 1 << bit);
                    let positions = ends.iter_mut().map(|end| (std::mem::take(&mut end.1), end.2 - least)).collect();
                    let left = self.bound.left_after(situation.left, stop.into());
                    let after = Situation { decoys: situation.decoys | decoy, left, positions };
                    next.entry(after).or_default().add(&tally, least, Some(stop));
                    meter.charge(400);
                }
                if next.len() > MOST_SITUATIONS {
                    return Err(TooLarge);
                }
            }
            layer = next.into_iter().collect();
        }
        Ok(outcome)
    }

    async fn legs(
        &mut self,
        from: &Situation,
        spent: u32,
        sweep: &mut Sweep<'_>,
        meter: &Meter,
    ) -> Result<Legs, TooLarge> {
        let mut legs = Legs::default();
        let cheapest = from.positions.iter().position(|&(_, steps)| steps == 0).unwrap_or(0);
        sweep.frontier.restart(&from.positions[cheapest].0);
        for (position, steps) in &from.positions {
            sweep.frontier.reach(position, *steps, 0);
        }
        while let Some(visit) = sweep.next(meter).await? {
            if visit.escapes_with == Some(self.most_documents) {
                legs.to_street.get_or_insert(visit.steps);
            }
            sweep.expand(|arrival| {
                let (transition, steps) = (arrival.transition, arrival.steps);
                if !transition.picks_up && arrival.frontier.has_reached(arrival.position, steps) {
                    return false;
                }
                let left =
                    if transition.picks_up { self.bound.left_after(from.left, transition.place) } else { from.left };
                let is_too_long = spent + steps + self.bound.steps_left(transition.place, left, meter) > self.limit;
                legs.has_cut |= is_too_long;
                if transition.picks_up && !is_too_long {
                    legs.to_pickups.push((transition.place as u8, arrival.position.to_vec(), steps));
                }
                !transition.picks_up && !is_too_long
            });
        }
        Ok(legs)
    }
}
