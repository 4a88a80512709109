//! Players who choose where to go next, but always take a shortest way there.
//!
//! A leg leads to a pick-up or to the street, and passes no other pick-up. It is shortest by the real rules, so it
//! may work gadgets and use the street, and every way that ties is tried.
//! What these players never do is walk further now for the sake of later.

use super::frontier::{Frontier, is_same};
use super::graph::{Arrival, Goal, Graph};
use super::position::count;
use super::sweep::{is_outdone, work_per_look};
use super::{NARROW_BYTES, TooLarge};
use crate::rules::{Direction, Level, Score, State};
use crate::solver::effort::Meter;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Foresight {
    /// The planner, which tries every order of pick-ups and trips outside.
    EveryOrder,
    /// A greedy player, who fetches the nearest pick-up or leaves.
    Nearest,
}

/// The best run of such a player.
pub async fn planner(level: &Level, foresight: Foresight, meter: &Meter) -> Result<(Score, Vec<Direction>), TooLarge> {
    let start = State::start(level);
    let graph = &Graph::new(level, &start, Goal::EveryPickup, meter).await.ok_or(TooLarge)?;
    let mut legs = Legs { graph, foresight, ways: Frontier::new(&graph.start), ends: Vec::new(), nearest: Vec::new() };
    let (mut rests, mut best) = (Frontier::new(&graph.start), (Score::default(), 0));
    while let Some((id, steps)) = rests.pop().filter(|_| best.0.documents < graph.most_documents) {
        let position = rests.position(id);
        let documents = count(position, &graph.documents);
        if graph.is_on_street(position) && documents > best.0.documents {
            best = (Score { documents, steps }, id);
        }
        // A greedy player who has made for the street is done.
        if foresight == Foresight::EveryOrder || id == 0 || !graph.is_on_street(position) {
            legs.find(position, meter).await?;
            legs.ends.iter().for_each(|end| rests.reach(&end.position, steps + end.steps, id));
        }
        if rests.bytes() > NARROW_BYTES {
            return Err(TooLarge);
        }
    }

    let mut stops = vec![0];
    for leg in rests.path_to(best.1).windows(2) {
        legs.find(leg[0], meter).await?;
        let end = legs.ends.iter().find(|end| is_same(&end.position, leg[1])).ok_or(TooLarge)?;
        let way = legs.ways.path_to(end.before).into_iter().skip(1).chain([leg[1]]);
        stops.extend(way.map(|position| graph.packing.stop(position)));
    }
    Ok((best.0, graph.moves(&stops, meter).await.ok_or(TooLarge)?))
}

struct Legs<'a> {
    graph: &'a Graph<'a>,
    foresight: Foresight,
    ways: Frontier,
    ends: Vec<End>,
    /// For each stop, the fewest steps of a leg that ends there.
    nearest: Vec<u32>,
}

struct End {
    position: Vec<u64>,
    steps: u32,
    /// In `ways`.
    before: u32,
}

impl Legs<'_> {
    /// Fills `ends` with every leg that the player may walk from `from`.
    async fn find(&mut self, from: &[u64], meter: &Meter) -> Result<(), TooLarge> {
        let (graph, is_greedy) = (self.graph, self.foresight == Foresight::Nearest);
        self.ways.restart(from);
        self.ends.clear();
        self.nearest.clear();
        self.nearest.resize(graph.stop_count(), u32::MAX);
        if graph.is_on_street(from) {
            self.nearest[0] = 0;
        }
        let (mut here, mut next) = (from.to_vec(), from.to_vec());
        while let Some((id, steps)) = self.ways.pop() {
            here.copy_from_slice(self.ways.position(id));
            let mut looks = 2;
            // Only a position that is reached sooner rules this one out: ways that tie all count.
            let goes_on = steps == 0 || !is_outdone(graph, &self.ways, &mut here, steps - 1, &mut looks);
            for &(stop, further) in if goes_on { graph.links(&here) } else { &[] } {
                next.copy_from_slice(&here);
                let (arrival, steps, is_street) = (graph.arrive(&mut next, stop), steps + further, stop == 0);
                let nearest = &mut self.nearest[stop as usize];
                if (arrival == Arrival::PickedUp || is_street) && steps <= *nearest {
                    *nearest = steps;
                    self.ends.push(End { position: next.clone(), steps, before: id });
                }
                if arrival == Arrival::Passed {
                    self.ways.reach(&next, steps, id);
                }
                looks += 1;
            }
            meter.spend(looks * work_per_look(&self.ways, from)).await;
            if self.ways.bytes() > NARROW_BYTES {
                return Err(TooLarge);
            }
        }
        let pickup = self.nearest[1..].iter().copied().min().filter(|_| is_greedy);
        self.ends.retain(|end| {
            let stop = graph.packing.stop(&end.position);
            end.steps == pickup.filter(|_| stop > 0).unwrap_or(self.nearest[stop])
        });
        Ok(())
    }
}
