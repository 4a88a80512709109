//! Explains a move that did harm for good: it cost a document, or left no way back to the street.

use super::consequence::{Reason, deed, this};
use crate::effort::Meter;
use crate::format::counted;
use crate::rules::{Blocked, Direction, Level, Pos, RoutesToGoal, State, Stride, Tile};
use crate::solver::{Goal, best_score};

/// Each look at whether a document is cut off costs a search of the plan, so only this many documents get one.
const MOST_LOOKED_AT: usize = 4;
/// The most tiles in the rooms whose barriers are lit.
const LARGEST_ROOMS: usize = 100;
/// A deed of more words than this would make too long a sentence if more were said after it.
const SHORT_DEED: usize = 4;
const FLIPS: &str = "flips the gates";

/// A move that did harm for good. `strides` are the run from that move on, and `before` is the position before it.
pub(super) struct Harm<'a> {
    pub level: &'a Level,
    pub before: &'a State,
    pub strides: &'a [Stride],
}

/// What a move, or the step off a shutter that had to follow it, put in the way.
enum Cut {
    Shutters(Vec<Pos>),
    /// The gates that shut, and the stride at which that happened.
    Gates(Vec<Pos>, Stride),
}

/// What becomes of a thief who follows the shortest way that looks open.
enum Outcome {
    Arrives,
    /// The way leads over this switch or prize, and is then shut at this gate, which lies in `direction`.
    ShutsItself {
        flipper: Pos,
        gate: Pos,
        direction: Direction,
    },
    /// The guard who now stands at `guard` catches the thief, who is stepping in `direction` to `at`.
    Caught {
        guard: Pos,
        at: Pos,
        direction: Direction,
    },
}

impl Outcome {
    /// Adds to a reason the way that was `walked`, and the place where it goes wrong.
    fn shown_in(&self, reason: Reason, walked: Vec<Stride>) -> Reason {
        let failing_move = match *self {
            Self::Arrives => None,
            Self::ShutsItself { direction, .. } | Self::Caught { direction, .. } => Some(direction),
        };
        let last_gadget = walked.iter().rfind(|stride| stride.closes_shutter || stride.flips_gates);
        let reason = match (self, last_gadget) {
            (Self::Arrives, None) => reason,
            (Self::Arrives, Some(off)) if off.closes_shutter => reason.with_snags([off.from], "shuts behind you"),
            (Self::Arrives, Some(flip)) => reason.with_snags([flip.to()], FLIPS),
            (&Self::ShutsItself { flipper, .. }, _) => reason.with_snags([flipper], FLIPS),
            (&Self::Caught { at, .. }, _) => reason.with_snags([at], "caught here"),
        };
        Reason { false_hope: walked, failing_move, ..reason }
    }
}

impl Harm<'_> {
    /// Explains how the move cost `count` documents. `missed` are those that a best route took and the run did not.
    pub async fn to_documents(&self, count: u32, missed: Vec<Pos>, meter: &Meter) -> Reason {
        for &document in missed.iter().take(MOST_LOOKED_AT) {
            if let Some(cut) = self.cut(document, meter).await {
                let reason = self.of_cut(cut, "the only way to this document", "to this document");
                return Reason { lost: vec![document], ..reason };
            }
        }
        if let Some(reason) = self.to_one_document(&missed, meter).await {
            return reason;
        }
        let cost = if count == 1 { "a document".into() } else { counted(count, "document") };
        let obstacles = missed.iter().take(MOST_LOOKED_AT).flat_map(|&document| self.barriers_round(document));
        Reason { lost: missed.clone(), ..self.of_deed(|deed| format!("{deed} cost you {cost}"), obstacles.collect()) }
    }

    /// Explains how the move left the thief with no way back to the street.
    pub async fn to_way_out(&self, meter: &Meter) -> Reason {
        if let Some(cut) = self.cut(Pos::START, meter).await {
            return self.of_cut(cut, "your only way out", "on your way out");
        }
        if let Some(post) = self.guard_in_way_out(meter).await {
            return self.of_deed(|deed| format!("{deed} put a guard in your only way out"), vec![post]);
        }
        let Some((outcome, false_hope)) = self.follow_open_way(Pos::START, meter).await else {
            let obstacles = self.barriers_round(self.strides[0].to());
            return match self.flippers_that_might_open(&obstacles).is_empty() {
                true => self.of_deed(|deed| format!("{deed} left you no way out"), obstacles),
                false => self.since_deed("no flip of the gates can get you out", obstacles),
            };
        };
        let reason = match outcome {
            Outcome::ShutsItself { flipper, gate, .. } => {
                let flipper = self.level.plan.tile(flipper).name();
                self.since_deed(&format!("the way out crosses a {flipper} that shuts this gate"), vec![gate])
            }
            Outcome::Caught { guard, .. } => self.since_deed("this guard would catch you on the way out", vec![guard]),
            Outcome::Arrives => self.of_deed(|deed| format!("{deed} left you no way out"), Vec::new()),
        };
        outcome.shown_in(reason, false_hope)
    }

    /// Explains why the first of the `missed` documents is lost, if the board alone would make it look within reach.
    async fn to_one_document(&self, missed: &[Pos], meter: &Meter) -> Option<Reason> {
        let (document, first) = (*missed.first()?, self.strides[0]);
        let fetched = best_score(self.level, &self.after(), Goal::Document(document), meter).await.ok()?;
        let can_be_had = fetched.is_some_and(|best| best.documents == 1);
        // If spending the pick is all that the move did for good, then the want of that pick is what loses the document.
        let is_for_want_of_a_pick = first.spends_pick && !first.closes_shutter && self.before.guards().is_empty();
        if can_be_had {
            let reason = match is_for_want_of_a_pick {
                true => self.of_deed(|deed| format!("{deed} meant giving up this document or another"), Vec::new()),
                false => self.since_deed("taking this document means leaving another", Vec::new()),
            };
            return Some(Reason { lost: vec![document], ..reason });
        }
        let obstacles = self.barriers_round(document);
        let reason = match self.follow_open_way(document, meter).await {
            None if is_for_want_of_a_pick => {
                self.of_deed(|deed| format!("{deed} left too few for this document"), obstacles)
            }
            None => {
                let snags = Some(self.flippers_that_might_open(&obstacles)).filter(|it| !it.is_empty())?;
                self.since_deed("no later flip gets you this document", obstacles).with_snags(snags, FLIPS)
            }
            Some((outcome, false_hope)) => {
                let reason = match outcome {
                    Outcome::Arrives => self.since_deed("fetching this document would trap you", Vec::new()),
                    Outcome::ShutsItself { gate, .. } => {
                        self.since_deed("going for this document shuts this gate", vec![gate])
                    }
                    Outcome::Caught { guard, .. } => {
                        self.since_deed("this guard catches you if you go for this document", vec![guard])
                    }
                };
                outcome.shown_in(reason, false_hope)
            }
        };
        Some(Reason { lost: vec![document], ..reason })
    }

    /// Lists a few of the switches and prizes that are left, if a gate is among the obstacles and so does not look final.
    fn flippers_that_might_open(&self, obstacles: &[Pos]) -> Vec<Pos> {
        let (plan, after) = (&self.level.plan, self.after());
        let flips =
            |&pos: &Pos| plan.tile(pos) == Tile::Switch || plan.tile(pos) == Tile::Prize && !after.has_used(pos);
        match obstacles.iter().any(|&pos| matches!(plan.tile(pos), Tile::Gate { .. })) {
            true => plan.positions().filter(flips).take(MOST_LOOKED_AT).collect(),
            false => Vec::new(),
        }
    }

    /// Makes a reason whose sentence is built round the description of the move.
    fn of_deed(&self, words: impl FnOnce(&str) -> String, obstacles: Vec<Pos>) -> Reason {
        let (deed, faults) = deed(&self.level.plan, self.before, self.strides[0]);
        Reason { obstacles, ..Reason::new(&words(&deed), faults, self.forced().len()) }
    }

    /// Makes a reason that says how things stand after the move.
    fn since_deed(&self, state_of_things: &str, obstacles: Vec<Pos>) -> Reason {
        let words = |deed: &str| match deed.split(' ').count() <= SHORT_DEED {
            true => format!("after {deed}, {state_of_things}"),
            false => format!("from here, {state_of_things}"),
        };
        self.of_deed(words, obstacles)
    }

    /// Makes the reason for a cut. `way` names what shutters closed, and `gate` says where a gate that shut stands.
    fn of_cut(&self, cut: Cut, way: &str, gate: &str) -> Reason {
        match cut {
            Cut::Shutters(shutters) => {
                Reason::new(&format!("this shutter closed {way}"), shutters, self.forced().len())
            }
            Cut::Gates(obstacles, flip) => {
                let words = format!("{} the gate {gate}", self.shutting(flip));
                let after = self.after();
                let mut under_guards = after.guards().iter().map(|guard| guard.at);
                let switch = under_guards.find(|&pos| self.level.plan.tile(pos) == Tile::Switch);
                let flipper = if flip.flips_gates { Some(flip.to()) } else { switch };
                Reason { obstacles, ..Reason::new(&words, flipper, self.forced().len()) }
            }
        }
    }

    /// The position after the forced moves.
    fn after(&self) -> State {
        let mut after = self.before.clone();
        after.walk(&self.level.plan, self.forced().iter().map(|stride| stride.direction));
        after
    }

    /// Walks the shortest way to `goal` that looks open after the forced moves, and returns how that ends with the moves
    /// made. Returns `None` if there is no such way, or if it is stopped by anything but a gate or a guard.
    async fn follow_open_way(&self, goal: Pos, meter: &Meter) -> Option<(Outcome, Vec<Stride>)> {
        let (plan, start) = (&self.level.plan, self.after());
        let ways = RoutesToGoal::new(plan, start.at(), goal, |pos| start.barrier(plan, pos).is_none());
        meter.spend(60 * ways.work).await;
        let (mut state, mut walked) = (start.clone(), Vec::<Stride>::new());
        for direction in ways.moves_from(start.at())? {
            let outcome = match state.step(plan, direction) {
                Ok(stride) => {
                    walked.push(stride);
                    continue;
                }
                Err(Blocked::Gate) => {
                    let flipper = walked.iter().rfind(|stride| stride.flips_gates)?.to();
                    Outcome::ShutsItself { flipper, gate: state.at() + direction, direction }
                }
                Err(Blocked::Guard(number)) => Outcome::Caught {
                    guard: start.guards()[usize::from(number)].at,
                    at: state.at() + direction,
                    direction,
                },
                Err(_) => return None,
            };
            return Some((outcome, walked));
        }
        Some((Outcome::Arrives, walked))
    }

    /// The move itself and, if it ends on a shutter, the step off that shutter, which shows what entering it meant.
    fn forced(&self) -> &[Stride] {
        let count = if self.level.plan.tile(self.strides[0].to()) == Tile::Shutter { 2 } else { 1 };
        &self.strides[..count.min(self.strides.len())]
    }

    /// Returns what is shut or locked round the rooms that `start` lies in, after the forced moves. There is nothing to
    /// show if those rooms are large, or open to the street.
    fn barriers_round(&self, start: Pos) -> Vec<Pos> {
        let after = self.after();
        let (mut rooms, mut barriers, mut next) = (vec![start], Vec::new(), 0);
        while let Some(&at) = rooms.get(next) {
            if rooms.len() > LARGEST_ROOMS || !self.level.plan.is_inside(at) {
                return Vec::new();
            }
            for pos in Direction::ALL.map(|way| at + way) {
                let list = match after.barrier(&self.level.plan, pos) {
                    None => &mut rooms,
                    Some(Blocked::Wall) => continue,
                    Some(_) => &mut barriers,
                };
                if !list.contains(&pos) {
                    list.push(pos);
                }
            }
            next += 1;
        }
        barriers
    }

    fn shutting(&self, flip: Stride) -> String {
        match flip.flips_gates {
            false => "the guard reached a switch, which shut".into(),
            true if flip == self.strides[0] => format!("{} shut", this(&self.level.plan, flip.to())),
            true => format!("the shutter led to {}, which shut", this(&self.level.plan, flip.to())),
        }
    }

    /// Finds what the forced moves put between the thief and `goal`, if they cut it off.
    async fn cut(&self, goal: Pos, meter: &Meter) -> Option<Cut> {
        let (plan, before, mut after) = (&self.level.plan, self.before, self.before.clone());
        let mut shutters = Vec::new();
        for &stride in self.forced() {
            let (was_flipped, stood_on) = (after.is_flipped(), Vec::from_iter(after.guards().iter().map(|it| it.at)));
            _ = after.step(plan, stride.direction);
            let has_closed = |&pos: &Pos| after.barrier(plan, pos) == Some(Blocked::Shutter);
            shutters.extend(stood_on.into_iter().chain([stride.from]).filter(has_closed));
            if !self.leads_to(&after, goal, |_| true, meter).await {
                return self.leads_to(before, goal, |_| true, meter).await.then_some(Cut::Shutters(shutters));
            }
            if was_flipped != after.is_flipped()
                && !self.leads_to(&after, goal, |_| false, meter).await
                && self.leads_to(before, goal, |_| false, meter).await
            {
                let is_shut = |&pos: &Pos| after.barrier(plan, pos) == Some(Blocked::Gate);
                let (shut, mut in_the_way) = (Vec::from_iter(plan.positions().filter(is_shut)), Vec::new());
                for &gate in shut.iter().take(MOST_LOOKED_AT) {
                    in_the_way.extend(self.leads_to(&after, goal, |pos| pos == gate, meter).await.then_some(gate));
                }
                return Some(Cut::Gates(if in_the_way.is_empty() { shut } else { in_the_way }, stride));
            }
        }
        None
    }

    /// Whether any way leads from the thief to `goal`, if every door were open, and so were the gates that `opens`.
    async fn leads_to(&self, state: &State, goal: Pos, opens: impl Fn(Pos) -> bool, meter: &Meter) -> bool {
        let is_open = |pos| match state.barrier(&self.level.plan, pos) {
            None | Some(Blocked::Door(_)) => true,
            Some(barrier) => barrier == Blocked::Gate && opens(pos),
        };
        let ways = RoutesToGoal::new(&self.level.plan, state.at(), goal, is_open);
        meter.spend(40 * ways.work).await;
        ways.steps_from(state.at()).is_some()
    }

    /// Returns where a guard stands after the forced moves, if every open way to the street passes through him.
    async fn guard_in_way_out(&self, meter: &Meter) -> Option<Pos> {
        let after = self.after();
        let gets_out = |avoided: Option<Pos>| {
            let is_open = |pos| after.can_enter(&self.level.plan, pos) && Some(pos) != avoided;
            let ways = RoutesToGoal::new(&self.level.plan, after.at(), Pos::START, is_open);
            meter.charge(40 * ways.work);
            ways.steps_from(after.at()).is_some()
        };
        after.guards().iter().map(|guard| guard.at).find(|&post| !gets_out(Some(post)) && gets_out(None))
    }
}
