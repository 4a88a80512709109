//! Says what a move did, without naming a better one.
//!
//! A sentence points with "this" and "here", and its [`Reason`] lists the tiles for the board to light.

use crate::effort::Meter;
use crate::format::{counted, sentence};
use crate::rules::{Blocked, Direction, Guard, Plan, Pos, RoutesToGoal, State, Stride, Tile};

/// Each look at whether a document is cut off costs a search of the plan, so only this many documents get one.
const MOST_LOOKED_AT: usize = 4;
/// The most tiles in the rooms whose barriers are lit.
const LARGEST_ROOMS: usize = 100;
/// A guard who is after the thief counts as close within this many tiles.
const CLOSE: i32 = 2;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Reason {
    pub sentence: String,
    /// The tiles that the sentence blames.
    pub faults: Vec<Pos>,
    /// The documents that it says were lost.
    pub lost: Vec<Pos>,
    /// How many moves must be played, from the losing one on, to show what it caused.
    pub moves_to_show: usize,
}

impl Reason {
    pub(super) fn new(words: &str, faults: impl IntoIterator<Item = Pos>, moves_to_show: usize) -> Self {
        Self { sentence: sentence(words), faults: faults.into_iter().collect(), lost: Vec::new(), moves_to_show }
    }
}

/// Names the thing at `pos` for a sentence that lights it: "door A", "this shutter".
pub(super) fn this(plan: &Plan, pos: Pos) -> String {
    match plan.tile(pos) {
        door @ Tile::Door(_) => door.full_name(),
        Tile::Floor | Tile::Guard => "this tile".into(),
        tile => format!("this {}", tile.name()),
    }
}

/// Describes a move as the subject of a sentence, such as "using this shutter now", with the tiles that it speaks of.
pub(super) fn deed(plan: &Plan, before: &State, stride: Stride) -> (String, Vec<Pos>) {
    let (at, mut after) = (stride.to(), before.clone());
    _ = after.step(plan, stride.direction);
    let guards = || before.guards().iter().zip(after.guards());
    let walked = || guards().filter(|(old, new)| old.at != new.at).map(|(old, new)| (old.at, new.at));
    let is_close =
        |guard: &&Guard| guard.goal() == Some(at) && (guard.at.x - at.x).abs() + (guard.at.y - at.y).abs() <= CLOSE;
    let (words, faults) = if stride.spends_pick {
        ("spending a lockpick here", vec![at])
    } else if plan.tile(at) == Tile::Shutter {
        ("using this shutter now", vec![at])
    } else if stride.flips_gates {
        ("flipping the gates now", vec![at])
    } else if stride.closes_shutter {
        ("stepping off this shutter that way", vec![stride.from])
    } else if let Some((_, switch)) = walked().find(|&(_, to)| plan.tile(to) == Tile::Switch) {
        ("letting the guard reach this switch", vec![switch])
    } else if let Some((shutter, _)) = walked().find(|&(from, _)| plan.tile(from) == Tile::Shutter) {
        ("letting the guard close this shutter", vec![shutter])
    } else if stride.startles_guard() {
        ("letting a guard see you here", vec![at])
    } else if let Some(guard) = after.guards().iter().find(is_close) {
        ("letting the guard come this close", vec![at, guard.at])
    } else if let Some((_, guard)) = walked().next() {
        ("stepping here while the guard walked", vec![at, guard])
    } else if stride.gains() {
        return (format!("going for {} now", this(plan, at)), vec![at]);
    } else {
        ("stepping here", vec![at])
    };
    (words.into(), faults)
}

/// A move that did harm for good. `strides` are the run from that move on, and `before` is the position before it.
pub(super) struct Harm<'a> {
    pub plan: &'a Plan,
    pub before: &'a State,
    pub strides: &'a [Stride],
}

/// What a move, or the step off a shutter that had to follow it, put in the way.
enum Cut {
    Shutters(Vec<Pos>),
    /// The gates that shut and what the thief flipped them with, and the stride at which that happened.
    Gates(Vec<Pos>, Stride),
}

impl Harm<'_> {
    /// Explains how the move cost `count` documents. `missed` are those that a best route took and the run did not.
    pub async fn to_documents(&self, count: u32, missed: Vec<Pos>, meter: &Meter) -> Reason {
        for &document in missed.iter().take(MOST_LOOKED_AT) {
            let (words, faults) = match self.cut(document, meter).await {
                None => continue,
                Some(Cut::Shutters(shutters)) => ("this shutter closed the only way to this document".into(), shutters),
                Some(Cut::Gates(gates, flip)) => (format!("{} the gate to this document", self.shutting(flip)), gates),
            };
            return Reason { lost: vec![document], ..Reason::new(&words, faults, self.forced().len()) };
        }
        let cost = if count == 1 { "a document".into() } else { counted(count, "document") };
        let (deed, mut faults) = deed(self.plan, self.before, self.strides[0]);
        faults.extend(missed.iter().take(MOST_LOOKED_AT).flat_map(|&document| self.barriers_round(document)));
        Reason { lost: missed, ..Reason::new(&format!("{deed} cost you {cost}"), faults, self.forced().len()) }
    }

    /// Explains how the move left the thief with no way back to the street.
    pub async fn to_way_out(&self, meter: &Meter) -> Reason {
        let (words, faults) = match self.cut(Pos::START, meter).await {
            Some(Cut::Shutters(shutters)) => ("this shutter closed your only way out".into(), shutters),
            Some(Cut::Gates(gates, flip)) => (format!("{} the gate on your way out", self.shutting(flip)), gates),
            None => match self.guard_in_way_out(meter).await {
                Some(post) => ("you let the guard into your only way out".into(), vec![post]),
                None => {
                    let (deed, mut faults) = deed(self.plan, self.before, self.strides[0]);
                    faults.extend(self.barriers_round(self.strides[0].to()));
                    (format!("{deed} left you no way out"), faults)
                }
            },
        };
        Reason::new(&words, faults, self.forced().len())
    }

    /// The move itself and, if it ends on a shutter, the step off that shutter, which shows what entering it meant.
    fn forced(&self) -> &[Stride] {
        let count = if self.plan.tile(self.strides[0].to()) == Tile::Shutter { 2 } else { 1 };
        &self.strides[..count.min(self.strides.len())]
    }

    /// Returns what is shut or locked round the rooms that `start` lies in, after the forced moves. There is nothing to
    /// show if those rooms are large, or open to the street.
    fn barriers_round(&self, start: Pos) -> Vec<Pos> {
        let mut after = self.before.clone();
        after.walk(self.plan, self.forced().iter().map(|stride| stride.direction));
        let (mut rooms, mut barriers, mut next) = (vec![start], Vec::new(), 0);
        while let Some(&at) = rooms.get(next) {
            if rooms.len() > LARGEST_ROOMS || !self.plan.is_inside(at) {
                return Vec::new();
            }
            for pos in Direction::ALL.map(|way| at + way) {
                let list = match after.barrier(self.plan, pos) {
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
            true if flip == self.strides[0] => format!("{} shut", this(self.plan, flip.to())),
            true => format!("the shutter led to {}, which shut", this(self.plan, flip.to())),
        }
    }

    /// Finds what the forced moves put between the thief and `goal`, if they cut it off.
    async fn cut(&self, goal: Pos, meter: &Meter) -> Option<Cut> {
        let (plan, before, mut after) = (self.plan, self.before, self.before.clone());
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
                let mut lit = if in_the_way.is_empty() { shut } else { in_the_way };
                lit.extend(stride.flips_gates.then(|| stride.to()));
                return Some(Cut::Gates(lit, stride));
            }
        }
        None
    }

    /// Whether any way leads from the thief to `goal`, if every door were open, and so were the gates that `opens`.
    async fn leads_to(&self, state: &State, goal: Pos, opens: impl Fn(Pos) -> bool, meter: &Meter) -> bool {
        let is_open = |pos| match state.barrier(self.plan, pos) {
            None | Some(Blocked::Door(_)) => true,
            Some(barrier) => barrier == Blocked::Gate && opens(pos),
        };
        let ways = RoutesToGoal::new(self.plan, state.at(), goal, is_open);
        meter.spend(40 * ways.work).await;
        ways.steps_from(state.at()).is_some()
    }

    /// Returns where a guard stands after the move, if every open way to the street passes through him.
    async fn guard_in_way_out(&self, meter: &Meter) -> Option<Pos> {
        let mut after = self.before.clone();
        _ = after.step(self.plan, self.strides[0].direction);
        let gets_out = |avoided: Option<Pos>| {
            let is_open = |pos| after.can_enter(self.plan, pos) && Some(pos) != avoided;
            let ways = RoutesToGoal::new(self.plan, after.at(), Pos::START, is_open);
            meter.charge(40 * ways.work);
            ways.steps_from(after.at()).is_some()
        };
        after.guards().iter().map(|guard| guard.at).find(|&post| !gets_out(Some(post)) && gets_out(None))
    }
}
