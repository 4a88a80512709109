//! Says what a wrong choice did to a run's steps.
//!
//! A *stop* is a move that picks something up, works a gadget or startles a guard. Here the player went to the wrong
//! stop; walking to the right one by a long way is for `detour.rs`. Every claim is read from the player's run and from
//! the solver's routes.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::coach::consequence::{Reason, deed, this};
use crate::coach::errand::{first_leg, way_in};
use crate::format::sentence;
use crate::rules::{Direction, Pickup, Plan, Pos, State, Stride};

/// The fewest tiles in a row that count as a passage.
const PASSAGE: usize = 4;

pub(super) struct Choice<'a> {
    pub plan: &'a Plan,
    /// The position just before the mistake.
    pub before: &'a State,
    /// The player's mistake: their moves from the first one that lost something, to the next stop or lost document.
    pub yours: &'a [Stride],
    /// The rest of the player's run.
    pub later: &'a [Stride],
    /// A best way to finish from just before the mistake.
    pub best: &'a [Stride],
    /// A best way to finish from just after the mistake.
    pub after: &'a [Stride],
}

impl Choice<'_> {
    pub fn reason(&self) -> Reason {
        let (plan, first, last) = (self.plan, self.yours[0], self.yours[self.yours.len() - 1]);
        let (better, thing) = (first_leg(plan, self.best), this(plan, last.to()));
        let reason = |words: &str, faults: Vec<Pos>| Reason::new(words, faults, self.yours.len());
        let is_key_or_pick = last.gains() && last.pickup != Some(Pickup::Document);
        if first.stirs_guard() || first.closes_shutter {
            let reason = self.blame_move(0);
            Reason { moves_to_show: 1, way_on: self.way_through(1, &reason.extra_walk), ..reason }
        } else if !last.is_stop(plan) && self.later.is_empty() {
            Reason { extra_walk: self.extra_walk(), ..reason("that was a long way out", vec![first.to()]) }
        } else if !last.is_stop(plan) {
            self.blame(if plan.is_street(first.from) { "coming in here" } else { "stepping here" }, vec![first.to()])
        } else if better.last().is_some_and(|aim| aim.to() == last.to()) {
            self.blame(&format!("the way you came to {thing}"), vec![last.to()])
        } else if is_key_or_pick && self.best.iter().all(|stride| stride.to() != last.to()) {
            let words = format!("{thing} was not worth the walk");
            Reason { extra_walk: self.extra_walk(), ..reason(&words, vec![last.to()]) }
        } else if !last.gains() || last.flips_gates {
            self.blame_move(self.yours.len() - 1)
        } else if let Some((extra_walk, is_twice)) = self.passage_walked_again() {
            let times = if is_twice { "twice" } else { "again" };
            let words = format!("fetching {thing} so soon made you walk this passage {times}");
            let way_on = self.way_through(self.yours.len(), &extra_walk);
            Reason { extra_walk, way_on, ..reason(&words, vec![last.to()]) }
        } else if !plan.is_inside(first.from) && way_in(plan, better) != Some(first.to()) {
            self.blame(&format!("coming in here for {thing}"), vec![first.to(), last.to()])
        } else {
            self.blame_move(self.yours.len() - 1)
        }
    }

    /// Blames the move of `yours` that has this index.
    fn blame_move(&self, index: usize) -> Reason {
        let mut state = self.before.clone();
        state.walk(self.plan, self.yours[..index].iter().map(|stride| stride.direction));
        let (deed, faults) = deed(self.plan, &state, self.yours[index]);
        let reason = self.blame(&deed, faults);
        let Some((chore, snag)) = self.chore(&reason.extra_walk).filter(|_| index + 1 == self.yours.len()) else {
            return reason;
        };
        let to_snag = self.later.iter().position(|stride| Some(stride.to()) == snag).map_or(0, |last| last + 1);
        let way_on = self.later[..to_snag.max(reason.way_on.len())].to_vec();
        Reason { sentence: sentence(&format!("{deed} {chore}")), way_on, ..reason }
            .with_snags(snag, "you had to go here")
    }

    /// Says what the last move of `yours` made the thief do, if the run did it and the best way to finish does too.
    fn chore(&self, extra_walk: &[Pos]) -> Option<(&'static str, Option<Pos>)> {
        let last = *self.yours.last()?;
        let both =
            |find: &dyn Fn(&[Stride]) -> Option<Pos>| find(self.later).filter(|&it| find(self.after) == Some(it));
        let next_pick = both(&|way| way.iter().find(|stride| stride.pickup == Some(Pickup::Pick)).map(Stride::to));
        let is_on_extra_walk = |pos: Pos| Direction::ALL.iter().any(|&way| extra_walk.contains(&(pos + way)));
        let next_flip = both(&|way| way.iter().find(|stride| stride.flips_gates).map(Stride::to));
        let flips = |way: &[Stride]| way.iter().filter(|stride| stride.flips_gates).count();
        if last.spends_pick && next_pick.is_some_and(is_on_extra_walk) {
            Some(("meant this extra walk for another", next_pick))
        } else if last.flips_gates && next_flip.is_some() && flips(self.yours) + flips(self.after) > flips(self.best) {
            Some(("here meant flipping them again", next_flip))
        } else if both(&|way| way.first().map(Stride::to)) == Some(last.from) && !last.gains() && last.stirs_guard() {
            Some(("made you turn back", None))
        } else {
            None
        }
    }

    /// Says that a deed cost steps, and shows where they went if the run walked them.
    fn blame(&self, deed: &str, faults: Vec<Pos>) -> Reason {
        let extra_walk = self.extra_walk();
        let is_shown = extra_walk.iter().any(|pos| !faults.contains(pos));
        let effect = if is_shown { "led to this extra walk" } else { "cost you steps later on" };
        let way_on = self.way_through(self.yours.len(), &extra_walk);
        Reason { extra_walk, way_on, ..Reason::new(&format!("{deed} {effect}"), faults, self.yours.len()) }
    }

    /// Returns the run's moves after the `shown` moves of the mistake, until it has passed each of these tiles.
    fn way_through(&self, shown: usize, places: &[Pos]) -> Vec<Stride> {
        let mut left = FxHashSet::from_iter(places.iter().copied());
        let run = self.yours.iter().chain(self.later).copied();
        let end = run.clone().position(|stride| left.remove(&stride.to()) && left.is_empty());
        run.take(end.map_or(0, |last| last + 1)).skip(shown).collect()
    }

    /// Counts the visits to each tile: by the run, by the best route that makes the same mistake, and by the best route.
    fn visits(&self) -> [impl Fn(Pos) -> u32; 3] {
        [[self.yours, self.later], [self.yours, self.after], [self.best, &[]]].map(|parts| {
            let mut visits = FxHashMap::<Pos, u32>::default();
            parts.into_iter().flatten().for_each(|stride| *visits.entry(stride.to()).or_default() += 1);
            move |pos: Pos| visits.get(&pos).copied().unwrap_or(0)
        })
    }

    /// Lists the tiles that `yours` forced the run to walk more often than `best`.
    fn extra_walk(&self) -> Vec<Pos> {
        let [run, forced, best] = self.visits();
        let walked = self.yours.iter().chain(self.later).map(Stride::to);
        let places = distinct(walked.filter(|&pos| self.plan.is_inside(pos)).collect());
        let extra = |pos| run(pos).min(forced(pos)).saturating_sub(best(pos)) as usize;
        places.into_iter().flat_map(|pos| std::iter::repeat_n(pos, extra(pos))).collect()
    }

    /// Finds the longest passage that `yours` forced the run to walk once more, and whether that makes just twice.
    fn passage_walked_again(&self) -> Option<(Vec<Pos>, bool)> {
        let [run, forced, best] = self.visits();
        let places: Vec<_> = self.yours.iter().chain(self.later).map(Stride::to).collect();
        let stretches =
            places.split(|&pos| !(self.plan.is_inside(pos) && run(pos).min(forced(pos)) > best(pos).max(1)));
        let longest = stretches.map(|stretch| distinct(stretch.to_vec())).max_by_key(Vec::len);
        let passage = longest.filter(|places| places.len() >= PASSAGE)?;
        let is_twice = passage.iter().all(|&pos| run(pos) == 2);
        Some((passage, is_twice))
    }
}

fn distinct(mut places: Vec<Pos>) -> Vec<Pos> {
    places.sort_unstable();
    places.dedup();
    places
}
