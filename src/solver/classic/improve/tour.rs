//! A tour is an order of stops with its cost. This file prices and applies changes to one as cheaply as it can.

use crate::effort::Meter;
use crate::rules::Keys;
use crate::solver::classic::model::{Legs, NO_WAY, Stops};
use crate::solver::classic::problem::Problem;
use crate::solver::flood::Flood;
use crate::solver::maze::Cell;

const ABSENT: u32 = u32::MAX;
/// The most visits that one change may rewrite, so that each stays quick on the longest tours.
const MAX_REWRITE: usize = 5000;

/// A stop and the leg that leads to it.
#[derive(Clone, Copy, Default)]
struct Visit {
    stop: u32,
    steps: u32,
    /// The keys that are enough to walk the leg in either direction.
    needs: Keys,
    /// How many of the steps better keys would save.
    slack: u32,
    /// The keys held on leaving the stop.
    keys: Keys,
    /// The slack of this leg and all before it.
    slack_so_far: u32,
}

/// The visits from one index of the tour to another, both included. It runs backwards if the second is the smaller.
pub type Piece = (usize, usize);

#[derive(Clone)]
pub struct Tour<'a> {
    stops: &'a Stops,
    pub legs: &'a Legs,
    /// The visits in order, from the start to the exit.
    visits: Vec<Visit>,
    places: Vec<u32>,
    draft: Vec<Visit>,
    pub steps: u32,
    /// The work done since the tour's owner last charged it to the meter.
    pub work: usize,
}

impl<'a> Tour<'a> {
    /// Builds the tour that makes the stops in the order in which `route` comes to them.
    pub async fn new(problem: &Problem<'a>, legs: &'a Legs, route: &[Cell], meter: &Meter) -> Option<Self> {
        let stops = problem.stops;
        let places = vec![ABSENT; stops.all.len()];
        let mut tour = Self { stops, legs, visits: Vec::new(), places, draft: Vec::new(), steps: 0, work: 0 };
        let (mut flood, mut path) = (Flood::new(problem.maze), Vec::new());
        let mut last = Visit { stop: stops.start() as u32, ..Visit::default() };
        tour.places[stops.start()] = 0;
        tour.visits.push(last);
        for stop in problem.order_of(route, meter).await {
            let mut visit = tour.visit(&last, stop, None);
            if visit.steps == NO_WAY {
                // The table of legs has no way between these stops, so a flood measures one.
                let [from, to] = [last.stop, stop].map(|stop| stops.all[stop as usize].cell);
                flood.seek(from, last.keys, |cell| cell == to, meter).await?;
                path.clear();
                flood.trace(to, &mut path);
                let needs =
                    path.iter().fold(problem.maze.spot(from).lock, |all, &cell| all | problem.maze.spot(cell).lock);
                visit = Visit { steps: path.len() as u32, needs, slack: 0, slack_so_far: last.slack_so_far, ..visit };
            }
            tour.places[stop as usize] = tour.visits.len() as u32;
            tour.visits.push(visit);
            tour.steps += visit.steps;
            last = visit;
            meter.spend(40).await;
        }
        Some(tour)
    }

    pub fn len(&self) -> usize {
        self.visits.len()
    }

    pub fn stop(&self, place: usize) -> usize {
        self.visits[place].stop as usize
    }

    pub fn place(&self, stop: usize) -> Option<usize> {
        Some(self.places[stop]).filter(|&place| place != ABSENT).map(|place| place as usize)
    }

    pub fn order(&self) -> impl Iterator<Item = u32> {
        self.visits.iter().map(|visit| visit.stop)
    }

    /// Prices the visit to `stop` after `last`. `old` is the leg that joined the two before, if any did.
    #[inline(always)]
    fn visit(&self, last: &Visit, stop: u32, old: Option<&Visit>) -> Visit {
        let (from, to) = (last.stop as usize, stop as usize);
        let target = &self.stops.all[to];
        let (keys, slack_so_far) = (last.keys | target.gives, last.slack_so_far);
        let source = &self.stops.all[from];
        let old = old.filter(|old| last.keys.includes(old.needs));
        // A leg that led to a key may be shorter the other way round, with that key in hand.
        if let Some(old) = old.filter(|old| old.slack == 0 && source.unheld.is_empty()) {
            return Visit { stop, keys, slack_so_far, ..*old };
        }
        let way = self.legs.way(from, to, last.keys);
        let steps = if last.keys.includes(target.held) { way.steps } else { NO_WAY };
        if let Some(old) = old.filter(|_| steps == NO_WAY) {
            return Visit { stop, keys, slack: 0, slack_so_far, ..*old };
        }
        let needs = way.needs | source.held | source.gives | target.held;
        let slack = steps - self.legs.least(from, to);
        Visit { stop, steps, needs, slack, keys, slack_so_far: slack_so_far + slack }
    }

    /// Rearranges the visits from `first` to `last` as `pieces`, if that adds at most `allowance` steps.
    #[inline(always)]
    pub fn try_pieces<const N: usize>(&mut self, first: usize, last: usize, pieces: [Piece; N], allowance: i64) {
        // Most changes fail on their joints alone, even if every door on the way stood open.
        let (before, after) = (&self.visits[first - 1], &self.visits[last + 1]);
        let (mut spare, mut joint_slack) = (allowance + i64::from(after.steps), after.slack);
        let mut from = before.stop as usize;
        for (head, tail) in pieces {
            let old = &self.visits[head.min(tail)];
            spare += i64::from(old.steps) - i64::from(self.legs.least(from, self.stop(head)));
            joint_slack += old.slack;
            from = self.stop(tail);
        }
        spare -= i64::from(self.legs.least(from, after.stop as usize));
        let inner_slack = i64::from(after.slack_so_far - before.slack_so_far - joint_slack);
        let may_save = if before.keys == self.visits[last].keys { 0 } else { inner_slack };
        if spare + may_save >= 0 && last - first < MAX_REWRITE {
            self.try_rewrite(first, last + 1, &pieces, spare + inner_slack, allowance);
        }
    }

    fn try_rewrite(&mut self, first: usize, end: usize, pieces: &[Piece], most_slack: i64, allowance: i64) {
        self.draft.clear();
        let mut last = self.visits[first - 1];
        let most_slack = most_slack + i64::from(last.slack_so_far);
        let mut spare = allowance;
        for &(head, tail) in pieces.iter().chain(&[(end, end)]) {
            for offset in 0..=head.abs_diff(tail) {
                let (place, leg) =
                    if head <= tail { (head + offset, head + offset) } else { (head - offset, head - offset + 1) };
                last = self.visit(&last, self.visits[place].stop, (offset > 0).then(|| &self.visits[leg]));
                self.work += 8;
                if last.steps == NO_WAY || i64::from(last.slack_so_far) > most_slack {
                    return;
                }
                spare += i64::from(self.visits[place].steps) - i64::from(last.steps);
                self.draft.push(last);
            }
        }
        if spare >= 0 {
            let change = last.slack_so_far.wrapping_sub(self.visits[end].slack_so_far);
            if change != 0 {
                let later = &mut self.visits[end + 1..];
                later.iter_mut().for_each(|visit| visit.slack_so_far = visit.slack_so_far.wrapping_add(change));
                self.work += later.len();
            }
            self.visits[first..=end].copy_from_slice(&self.draft);
            self.accept(first, allowance - spare);
        }
    }

    /// Drops the visit at `dropped` and inserts `added` (an index and a stop), if that adds at most `allowance` steps.
    pub fn try_keys(&mut self, dropped: Option<usize>, added: Option<(usize, u32)>, allowance: i64) {
        let Some(first) = dropped.into_iter().chain(added.map(|(place, _)| place)).min() else { return };
        if self.len() - first > MAX_REWRITE {
            return;
        }
        self.draft.clear();
        let (mut last, mut spare) = (self.visits[first - 1], allowance);
        let all_slack = self.visits[self.len() - 1].slack_so_far;
        for (place, old) in self.visits.iter().enumerate().skip(first) {
            spare += i64::from(old.steps);
            let extra = added.filter(|&(before, _)| before == place).map(|(_, stop)| stop);
            for stop in extra.into_iter().chain((dropped != Some(place)).then_some(old.stop)) {
                let is_same_leg = stop == old.stop && last.stop == self.visits[place - 1].stop;
                last = self.visit(&last, stop, is_same_leg.then_some(old));
                spare -= i64::from(last.steps);
                self.draft.push(last);
            }
            self.work += 10;
            let is_hopeless =
                dropped.is_none_or(|dropped| place > dropped) && spare + i64::from(all_slack - old.slack_so_far) < 0;
            if spare < -i64::from(NO_WAY / 2) || is_hopeless {
                return;
            }
        }
        if spare >= 0 && self.draft.iter().all(|visit| visit.steps < NO_WAY) {
            if let Some(place) = dropped {
                self.places[self.visits[place].stop as usize] = ABSENT;
            }
            self.visits.truncate(first);
            self.visits.extend(&self.draft);
            self.accept(first, allowance - spare);
        }
    }

    fn accept(&mut self, first: usize, added_steps: i64) {
        for (visit, place) in self.draft.iter().zip(first as u32..) {
            self.places[visit.stop as usize] = place;
        }
        self.steps = (i64::from(self.steps) + added_steps) as u32;
        self.work += 20 + 2 * self.draft.len();
    }
}
