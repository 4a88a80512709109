//! A *lead* is the order in which some good route takes things, whether or not the real rules allow that route.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::effort::{Meter, Shared};
use crate::rules::{Direction, Keys, Pickup, Plan, Pos, Score, State, Stride, Tile};
use crate::solver::best::BestSoFar;
use crate::solver::replay::replay;

/// How many leads of the relaxed level are kept. The best of them may be one that cannot be made legal.
const MOST_RELAXED_LEADS: usize = 3;
const FIRST_WIDTH: usize = 16;

pub struct Lead {
    /// The score of the whole run, if the route were legal.
    pub score: Score,
    /// Where the route takes its documents, its picks and the keys that it goes on to use, in turn.
    pub errands: Vec<Pos>,
    /// For each door that the route passes, how many errands are done when it first does.
    pub doors: FxHashMap<Pos, usize>,
}

impl Lead {
    /// Reads the lead from `moves`, which are legal on `plan`. `earlier` is any score that `from` leaves out.
    pub async fn new(plan: &Plan, from: &State, moves: &[Direction], earlier: Score, meter: &Meter) -> Self {
        let mut strides = Vec::new();
        let is_of_note = |stride: &Stride| stride.pickup.is_some() || matches!(plan.tile(stride.to()), Tile::Door(_));
        let end = replay(plan, from, moves, meter, |stride| strides.extend(Some(stride).filter(is_of_note))).await;
        let passed: Keys = strides.iter().filter_map(|stride| plan.tile(stride.to()).lock(Keys::NONE)).collect();
        meter.spend(20 * strides.len()).await;
        let (mut errands, mut doors) = (Vec::new(), FxHashMap::default());
        for stride in strides {
            match (stride.pickup, plan.tile(stride.to())) {
                (Some(Pickup::Document | Pickup::Pick), _) => errands.push(stride.to()),
                (Some(Pickup::Key(letter)), _) if passed.has(letter) => errands.push(stride.to()),
                (_, Tile::Door(_)) => _ = doors.entry(stride.to()).or_insert(errands.len()),
                _ => {}
            }
        }
        let Score { documents, steps } = end.as_ref().unwrap_or(from).score();
        Self { score: Score { documents: earlier.documents + documents, steps: earlier.steps + steps }, errands, doors }
    }
}

/// A lead, and the width at which it is to be followed next. That is `None` once it has nothing more to give.
struct Entry {
    lead: Arc<Lead>,
    width: Option<usize>,
}

impl Entry {
    fn new(lead: Lead) -> Self {
        Self { lead: lead.into(), width: Some(FIRST_WIDTH) }
    }
}

#[derive(Default)]
struct Entries {
    relaxed: Vec<Entry>,
    /// The lead of the best legal route. Following it tries the orders that are near to it.
    legal: Option<Entry>,
    is_one_being_followed: bool,
}

impl Entries {
    /// The entry that has had the least work, among those that could lead to a better route.
    fn most_due(&mut self, best: &BestSoFar) -> Option<&mut Entry> {
        let relaxed = self.relaxed.iter_mut().filter(|entry| best.is_beaten_by(entry.lead.score));
        relaxed.chain(&mut self.legal).filter(|entry| entry.width.is_some()).min_by_key(|entry| entry.width)
    }
}

/// The leads that are worth following.
#[derive(Default)]
pub struct Leads(Shared<Entries>);

impl Leads {
    pub fn add(&self, lead: Lead) {
        let relaxed = &mut self.0.lock().relaxed;
        relaxed.insert(relaxed.partition_point(|entry| entry.lead.score.beats(lead.score)), Entry::new(lead));
        relaxed.truncate(MOST_RELAXED_LEADS);
    }

    /// Makes a lead of the best legal route, if that has changed.
    pub async fn follow_best_route(&self, best: &BestSoFar, meter: &Meter) {
        let followed = self.0.lock().legal.as_ref().map(|entry| entry.lead.score);
        if best.score() != followed {
            let lead = Lead::new(&best.level.plan, &best.from, &best.moves(), Score::default(), meter).await;
            self.0.lock().legal = Some(Entry::new(lead));
        }
    }

    pub fn has_work(&self, best: &BestSoFar) -> bool {
        let entries = &mut *self.0.lock();
        entries.is_one_being_followed || entries.most_due(best).is_some()
    }

    /// Hands out the lead to follow next, with its width. Call [`Self::hand_back`] afterwards.
    pub fn take(&self, best: &BestSoFar) -> Option<(Arc<Lead>, usize)> {
        let entries = &mut *self.0.lock();
        let entry = entries.most_due(best)?;
        let taken = (entry.lead.clone(), entry.width.take()?);
        entries.is_one_being_followed = true;
        Some(taken)
    }

    /// Notes the width at which `lead` is worth following again, if there is any.
    pub fn hand_back(&self, lead: &Arc<Lead>, width: Option<usize>) {
        let entries = &mut *self.0.lock();
        entries.is_one_being_followed = false;
        let mut all = entries.relaxed.iter_mut().chain(&mut entries.legal);
        if let Some(entry) = all.find(|entry| Arc::ptr_eq(&entry.lead, lead)) {
            entry.width = width;
        }
    }
}
