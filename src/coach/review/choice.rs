//! Writes the sentence that tells a player why they chose the wrong thing to do next, and what to do instead.
//!
//! A *stop* is a move that picks something up, works a gadget or startles a guard. An *errand* is a stop that a route
//! really needs. Here the player went to the wrong stop; walking to the right one by a long way is for `detour.rs`.
//! Every claim is read from the player's run and from the solver's routes.

use rustc_hash::FxHashMap;

use super::Reason;
use super::detour::{way_in, way_out};
use super::names::Names;
use crate::coach::errand::{door_for, first_leg, is_errand};
use crate::format::sentence;
use crate::rules::{Pickup, Plan, Pos, Stride, Tile};

/// The fewest tiles in a row that count as a passage.
const PASSAGE: usize = 4;

pub(super) struct Choice<'a> {
    pub plan: &'a Plan,
    pub names: &'a Names<'a>,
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
    pub fn lost_steps(&self) -> Reason {
        let Some(&stop) = self.yours.last().filter(|last| last.is_stop(self.plan)) else {
            let fault =
                if self.later.is_empty() { "there was a shorter way out" } else { "this step already led astray" };
            return self.reason(format!("{fault}: {}", self.advice()), [], []);
        };
        self.guard(stop).or_else(|| self.gadget(stop)).or_else(|| self.key(stop)).unwrap_or_else(|| self.order(stop))
    }

    /// Explains a lost document. `yours` must be the one move that lost it.
    pub fn lost_document(&self) -> Reason {
        let step = self.yours[0];
        self.guard(step).or_else(|| self.gadget(step)).unwrap_or_else(|| match self.plan.tile(step.from) {
            Tile::Shutter | Tile::Switch => {
                let name = self.names.of(step.from);
                self.reason(format!("you left {name} by the wrong side: {}", self.advice()), [step.to()], [])
            }
            _ => self.reason(format!("this step put a document out of reach: {}", self.advice()), [step.to()], []),
        })
    }

    pub fn escape(&self, documents: u32) -> Reason {
        let left = if documents == 1 { "a document" } else { "documents" };
        self.reason(format!("you escaped with {left} still in reach: {}", self.advice_ending("next")), [], [])
    }

    /// Explains a move that did nothing but startle a guard.
    fn guard(&self, stop: Stride) -> Option<Reason> {
        (stop.startles_guard() && !stop.reaches_thing(self.plan)).then(|| {
            let words = match self.next_errand() {
                Some(aim) if aim.to() == stop.to() => "a guard saw you here, but there is a better way to come".into(),
                _ => format!("a guard saw you here, and set off: {}", self.advice()),
            };
            self.reason(words, [stop.to()], [])
        })
    }

    fn gadget(&self, stop: Stride) -> Option<Reason> {
        let (at, name) = (stop.to(), self.names.of(stop.to()));
        let (again, advice) = (self.best.iter().position(|stride| stride.to() == at), self.advice());
        let (words, aim) = match self.plan.tile(at) {
            // The best route makes the same stop by a better way, so the gadget is not to blame.
            _ if self.next_errand().is_some_and(|aim| aim.to() == at) => return None,
            Tile::Shutter => match again.map(|index| self.first_errand(&self.best[index + 1..])) {
                None => (format!("{name} is better left alone: {}", self.advice_ending("instead")), None),
                Some(None) => (format!("{name} is better kept for the way out: {advice}"), None),
                Some(Some(next)) => (
                    format!("{name} is better kept for later, on the way to {}: {advice}", self.names.of(next)),
                    Some(next),
                ),
            },
            Tile::Door(_) if stop.spends_pick => {
                let picked =
                    |route: &[Stride], door| route.iter().any(|stride| stride.spends_pick && stride.to() == door);
                let mut doors = self.best.iter().filter(|stride| stride.spends_pick).map(Stride::to);
                match doors.clone().find(|&door| !picked(self.after, door)).or(doors.next()) {
                    _ if picked(self.best, at) => (format!("picking {name} could have waited: {advice}"), None),
                    Some(door) => {
                        let key = if again.is_some() { ", which its key opens later" } else { "" };
                        (
                            format!("that pick is better spent on {} than on {name}{key}", self.names.of(door)),
                            Some(door),
                        )
                    }
                    None => (format!("there was no need to pick {name}: {advice}"), None),
                }
            }
            _ if stop.flips_gates => {
                let is_gate = |pos: &Pos| matches!(self.plan.tile(*pos), Tile::Gate { .. });
                match self.best.iter().take_while(|stride| !stride.flips_gates).map(Stride::to).find(is_gate) {
                    Some(gate) => {
                        let why = if again.is_some() { " too soon" } else { ", which you needed open" };
                        (format!("{name} shut {}{why}: {advice}", self.names.of(gate)), Some(gate))
                    }
                    None if again.is_some() => (format!("{name} could have waited: {advice}"), None),
                    None => (format!("{name} is better left alone: {}", self.advice_ending("instead")), None),
                }
            }
            _ => return None,
        };
        Some(self.reason(words, [at], aim))
    }

    /// Explains the stop if it fetched a key or a pick that the best route does without.
    fn key(&self, stop: Stride) -> Option<Reason> {
        let (at, name) = (stop.to(), self.names.of(stop.to()));
        if stop.pickup == Some(Pickup::Document) || self.best.iter().any(|stride| stride.to() == at) {
            return None;
        }
        let twin = self.best.iter().find(|it| matches!(it.pickup, Some(Pickup::Key(_))) && it.pickup == stop.pickup);
        let words = match twin {
            Some(twin) => format!("{name} was not needed: {} lies on the best route", self.names.of(twin.to())),
            None => format!("{name} was not needed: {}", self.advice_ending("instead")),
        };
        Some(self.reason(words, [at], twin.map(Stride::to)))
    }

    fn order(&self, stop: Stride) -> Reason {
        let (at, name, advice) = (stop.to(), self.names.of(stop.to()), self.advice());
        let leg = self.better();
        if self.next_errand().is_none_or(|aim| aim.to() == at) {
            // If the best route makes an earlier stop, it does so only in passing, and that names the better way.
            let over = leg.iter().find(|stride| stride.is_stop(self.plan) && stride.to() != at).map(Stride::to);
            let via = over.map_or(String::new(), |over| format!(", over {}", self.names.of(over)));
            return match self.next_errand() {
                Some(_) => self.reason(format!("there is a better way to {name}{via}"), [], over),
                None => self.reason(format!("{name} was not needed: {}", self.advice_ending("instead")), [at], []),
            };
        }
        let first = self.yours[0];
        if !self.plan.is_inside(first.from) && way_in(self.plan, leg) != Some(first.to()) {
            let wrong = self.names.of_way_in(first.to());
            return self.reason(format!("{wrong} was the wrong way in for now: {advice}"), [first.to()], []);
        }
        match self.passage_walked_again() {
            None => self.reason(format!("{name} could have waited: {advice}"), [at], []),
            Some((passage, is_twice)) => {
                let (sector, times) =
                    (self.names.sector(passage[passage.len() / 2]), if is_twice { "twice" } else { "over again" });
                let words = format!("going for {name} now made you walk the {sector} passage {times}: {advice}");
                self.reason(words, passage.into_iter().chain([at]), [])
            }
        }
    }

    /// Finds the longest passage that `yours` forced the run to walk more often than `best`, and whether just twice.
    fn passage_walked_again(&self) -> Option<(Vec<Pos>, bool)> {
        let visits = |parts: [&[Stride]; 2]| {
            let mut visits = FxHashMap::<Pos, u32>::default();
            parts.into_iter().flatten().for_each(|stride| *visits.entry(stride.to()).or_default() += 1);
            move |pos: Pos| visits.get(&pos).copied().unwrap_or(0)
        };
        let [run, forced, best] = [[self.yours, self.later], [self.yours, self.after], [self.best, &[]]].map(visits);
        let places: Vec<_> = self.yours.iter().chain(self.later).map(Stride::to).collect();
        let stretches =
            places.split(|&pos| !(self.plan.is_inside(pos) && run(pos).min(forced(pos)) > best(pos).max(1)));
        let distinct = stretches.map(|stretch| {
            let mut places = stretch.to_vec();
            places.sort_unstable();
            places.dedup();
            places
        });
        let passage = distinct.max_by_key(Vec::len).filter(|places| places.len() >= PASSAGE)?;
        let is_twice = passage.iter().all(|&pos| run(pos) == 2);
        Some((passage, is_twice))
    }

    fn first_errand(&self, route: &[Stride]) -> Option<Pos> {
        let is_gain =
            |stride: &&Stride| (stride.gains() || stride.flips_gates) && is_errand(self.plan, self.best, stride);
        route.iter().find(is_gain).map(Stride::to)
    }

    /// The best route up to its first errand, or to the street.
    fn better(&self) -> &[Stride] {
        first_leg(self.plan, self.best)
    }

    /// The first errand of the best route, if it has any.
    fn next_errand(&self) -> Option<&Stride> {
        self.better().last().filter(|last| is_errand(self.plan, self.best, last))
    }

    fn advice(&self) -> String {
        self.advice_ending("first")
    }

    /// Tells the player to do what the best route does next. `when` is a word such as "first".
    fn advice_ending(&self, when: &str) -> String {
        let (plan, leg) = (self.plan, self.better());
        let Some(aim) = self.next_errand() else {
            return way_out(plan, leg)
                .map_or("stay outside".into(), |out| format!("leave by {}", self.names.of_way_in(out)));
        };
        let (name, entry) = (self.names.of(aim.to()), way_in(plan, leg));
        let onward = self.first_errand(&self.best[leg.len()..]).map_or("the street".into(), |next| self.names.of(next));
        let deed = match (plan.tile(aim.to()), aim.pickup) {
            _ if !aim.reaches_thing(plan) => format!("let a guard see you in the ring {when}"),
            (_, Some(Pickup::Key(letter))) => match door_for(plan, self.best, letter) {
                Some(door) => format!("fetch {name} {when}, for {}", self.names.of(door)),
                None => format!("fetch {name} {when}"),
            },
            (_, Some(_)) => format!("take {name} {when}"),
            (Tile::Shutter, _) if entry == Some(aim.to()) => format!("go in by {name} {when}, towards {onward}"),
            (Tile::Shutter, _) => format!("go through {name} {when}, towards {onward}"),
            (Tile::Switch, _) => format!("step on {name} {when}"),
            _ => format!("pick {name} {when}"),
        };
        match entry.filter(|&entry| entry != aim.to() && way_in(plan, self.yours) != Some(entry)) {
            Some(entry) if way_out(plan, leg).is_some() => {
                format!("go round by the street to {} and {deed}", self.names.of_way_in(entry))
            }
            Some(entry) => format!("go in by {} and {deed}", self.names.of_way_in(entry)),
            None => deed,
        }
    }

    fn reason(
        &self,
        words: String,
        faults: impl IntoIterator<Item = Pos>,
        aims: impl IntoIterator<Item = Pos>,
    ) -> Reason {
        let better: Vec<_> = self.better().iter().copied().filter(|stride| stride.is_step).collect();
        let aims = self.next_errand().map(Stride::to).into_iter().chain(aims).collect();
        Reason { sentence: sentence(&words), faults: faults.into_iter().collect(), aims, better }
    }
}
