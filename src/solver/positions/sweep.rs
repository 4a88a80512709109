//! The one search over a level's positions, which finds the shortest way to each and so the best escape.
//!
//! A *sweep* visits the positions in order of their steps from the start (Dijkstra's algorithm). Its caller takes one
//! visit at a time, and says whether to go on from it. The methods are `async` so that a long sweep can pause when its
//! [`Meter`] has no work left to give.

use super::frontier::Frontier;
use super::space::{OUTSIDE, Space, TooLarge, Transition};
use crate::effort::Meter;
use crate::rules::{Direction, Score};

/// How much memory a sweep may hold if other sweeps may be running at the same time.
pub const SMALL_SWEEP_BYTES: usize = 64 << 20;

pub struct Sweep<'a> {
    space: &'a dyn Space,
    pub frontier: Frontier,
    /// Whether to visit a position that [`Space::is_outdone`] by one with just as many steps. The planner needs to.
    pub keeps_ties: bool,
    most_bytes: usize,
    /// The position of the latest visit. `latest` holds its id and its steps.
    here: Vec<u64>,
    latest: (u32, u32),
    next: Vec<u64>,
    /// The work that is not yet charged to the meter: the positions looked up, and whatever else the space has done.
    looks: usize,
    other_work: usize,
}

#[derive(Clone, Copy)]
pub struct Visit {
    pub id: u32,
    pub steps: u32,
    pub place: usize,
    /// The documents taken, if the thief is on the street.
    pub escapes_with: Option<u32>,
}

/// A position that follows the one being visited.
pub struct Arrival<'a> {
    pub position: &'a [u64],
    pub transition: Transition,
    /// The steps from the start of the sweep.
    pub steps: u32,
    pub frontier: &'a Frontier,
}

impl<'a> Sweep<'a> {
    pub fn new(space: &'a dyn Space, most_bytes: usize) -> Self {
        let (frontier, here, next) = (Frontier::new(space.start()), space.start().to_vec(), space.start().to_vec());
        Self { space, frontier, keeps_ties: false, most_bytes, here, latest: (0, 0), next, looks: 0, other_work: 0 }
    }

    /// Visits the nearest position that is left, passing over those that another outdoes.
    pub async fn next(&mut self, meter: &Meter) -> Result<Option<Visit>, TooLarge> {
        loop {
            // A look-up costs more once the positions no longer fit the processor's cache.
            let work_per_look = 3 * self.here.len() + if self.frontier.len() < 50_000 { 25 } else { 70 };
            meter.spend(std::mem::take(&mut self.looks) * work_per_look + std::mem::take(&mut self.other_work)).await;
            if self.frontier.bytes() > self.most_bytes {
                return Err(TooLarge);
            }
            let Some((id, steps)) = self.frontier.pop() else { return Ok(None) };
            self.here.copy_from_slice(self.frontier.position(id));
            (self.latest, self.looks) = ((id, steps), 1);
            let is_outdone = steps.checked_sub(self.keeps_ties.into()).is_some_and(|within| {
                self.space.is_outdone(&mut self.here, &mut |rival| {
                    self.looks += 1;
                    self.frontier.has_reached(rival, within)
                })
            });
            if !is_outdone {
                let place = self.space.place(&self.here);
                let escapes_with = (place == OUTSIDE).then(|| self.space.documents(&self.here));
                return Ok(Some(Visit { id, steps, place, escapes_with }));
            }
        }
    }

    /// The position of the latest visit.
    pub fn here(&self) -> &[u64] {
        &self.here
    }

    /// Goes on from the latest visit, to each successor that `follows` accepts.
    pub fn expand(&mut self, mut follows: impl FnMut(Arrival) -> bool) {
        let (id, steps) = self.latest;
        self.other_work += self.space.successors(&self.here, &mut self.next, &mut |position, transition| {
            self.looks += 1;
            if follows(Arrival { position, transition, steps: steps + transition.steps, frontier: &self.frontier }) {
                self.frontier.reach(position, steps + transition.steps, id);
            }
        });
    }

    /// The moves from the start of the space to a position that has been visited.
    pub async fn moves_to(&self, visit: Visit, meter: &Meter) -> Option<Vec<Direction>> {
        self.space.moves(self.frontier.path_to(visit.id), meter).await
    }

    /// Follows every transition, and returns the score of the best escape if there is any.
    pub async fn best_escape(&mut self, meter: &Meter) -> Result<Option<Score>, TooLarge> {
        let mut best = None::<Score>;
        while let Some(visit) = self.next(meter).await? {
            if visit.escapes_with > best.map(|best| best.documents) {
                best = visit.escapes_with.map(|documents| Score { documents, steps: visit.steps });
            }
            if visit.escapes_with == Some(self.space.most_documents()) {
                break;
            }
            self.expand(|_| true);
        }
        Ok(best)
    }
}
