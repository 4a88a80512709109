//! Goes through every order of pick-ups that could end within a limit of steps, one pick-up more at a time.
//!
//! With gadgets one order can leave the thief in several positions, each at its own cost. Orders that leave the same
//! positions, at costs that differ alike, have the same future, and so are counted together.

use rustc_hash::FxHashMap;

use super::bound::Bound;
use super::tally::Tally;
use crate::solver::effort::Meter;
use crate::solver::gadgets::frontier::Frontier;
use crate::solver::gadgets::graph::{Arrival, Graph};
use crate::solver::gadgets::position::count;
use crate::solver::gadgets::sweep::{is_outdone, work_per_look};
use crate::solver::gadgets::{NARROW_BYTES, TooLarge};

const MOST_SITUATIONS: usize = 150_000;

/// What an order leads to.
#[derive(PartialEq, Eq, Hash)]
struct Situation {
    /// A bit for each decoy that has been fetched.
    decoys: u64,
    /// Sorted, each with the steps that it costs beyond the cheapest.
    positions: Vec<(Vec<u64>, u32)>,
}

pub struct Round<'a> {
    pub graph: &'a Graph<'a>,
    pub bound: &'a mut Bound,
    pub most_documents: u32,
    /// Their stops, up to 64.
    pub decoys: &'a [u8],
    pub limit: u32,
}

/// Whatever is within the limit is exact, and so is the rest if nothing was cut.
pub struct Outcome {
    pub all: Tally,
    /// For each decoy, the orders that fetch it.
    pub with_decoy: Vec<Tally>,
    pub has_cut: bool,
}

/// The ways on from a situation.
#[derive(Default)]
struct Legs {
    to_street: Option<u32>,
    /// The stop, the position and the steps.
    to_pickups: Vec<(u8, Vec<u64>, u32)>,
    has_cut: bool,
}

impl Round<'_> {
    pub async fn run(mut self, meter: &Meter) -> Result<Outcome, TooLarge> {
        let mut outcome =
            Outcome { all: Tally::default(), with_decoy: vec![Tally::default(); self.decoys.len()], has_cut: false };
        let start = Situation { decoys: 0, positions: vec![(self.graph.start.clone(), 0)] };
        let (mut layer, mut ways) = (vec![(start, Tally::of_nothing_yet())], Frontier::new(&self.graph.start));
        while !layer.is_empty() {
            let mut next = FxHashMap::<_, Tally>::default();
            for (situation, tally) in layer {
                let mut legs = self.legs(&situation, tally.ranks()[0].steps, &mut ways, meter).await?;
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
                    let after = Situation { decoys: situation.decoys | decoy, positions };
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
        ways: &mut Frontier,
        meter: &Meter,
    ) -> Result<Legs, TooLarge> {
        let (graph, mut legs) = (self.graph, Legs::default());
        let cheapest = from.positions.iter().position(|&(_, steps)| steps == 0).unwrap_or(0);
        let (mut here, mut next) = (from.positions[cheapest].0.clone(), graph.start.clone());
        ways.restart(&here);
        from.positions.iter().for_each(|(position, steps)| ways.reach(position, *steps, 0));
        while let Some((id, steps)) = ways.pop() {
            here.copy_from_slice(ways.position(id));
            if graph.is_on_street(&here) && count(&here, &graph.documents) == self.most_documents {
                legs.to_street.get_or_insert(steps);
            }
            let mut looks = 2;
            let goes_on = !is_outdone(graph, ways, &mut here, steps, &mut looks);
            for &(stop, further) in if goes_on { graph.links(&here) } else { &[] } {
                next.copy_from_slice(&here);
                let (arrival, steps) = (graph.arrive(&mut next, stop), steps + further);
                match arrival {
                    Arrival::Blocked => {}
                    Arrival::Passed if ways.steps_to(&next).is_some_and(|known| known <= steps) => {}
                    _ if spent + steps + self.bound.steps_left(stop as usize, &next, meter) > self.limit => {
                        legs.has_cut = true;
                    }
                    Arrival::Passed => ways.reach(&next, steps, id),
                    Arrival::PickedUp => legs.to_pickups.push((stop as u8, next.clone(), steps)),
                }
                looks += 1;
            }
            meter.spend(looks * work_per_look(ways, &here)).await;
            if ways.bytes() > NARROW_BYTES {
                return Err(TooLarge);
            }
        }
        Ok(legs)
    }
}
