//! Hints on what to do from where the thief stands. No hint gives away par or most documents.

use super::errand::first_leg;
use crate::format::counted;
use crate::rules::{Pickup, Plan, Pos, State, Stride, Tile};
use crate::solver::Solution;

/// How much a hint tells. Each time the player asks again, it tells more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    /// The hint says whether par is still possible.
    Outlook,
    /// The hint says what to go to next.
    Target,
    /// The hint also shows the way to that target.
    Way,
}

pub struct Hint {
    /// The best way to finish that was found.
    rest: Solution,
    /// The part of `rest` that leads to the next errand, or else to the street.
    pub way: Vec<Stride>,
}

impl Hint {
    pub fn new(plan: &Plan, from: &State, rest: Solution) -> Self {
        let route = from.clone().walk(plan, rest.moves.iter().copied());
        Self { way: first_leg(plan, &route).to_vec(), rest }
    }

    pub fn target(&self) -> Option<Pos> {
        self.way.last().map(Stride::to)
    }

    /// Whether the hint still holds after these moves. A target stays on show while the player walks to it.
    pub fn outlasts(&self, strides: &[Stride], detail: Detail) -> bool {
        let ends_it = |stride: &Stride| {
            let is_off_the_way = self.way.iter().all(|on_way| on_way.to() != stride.to());
            // Once the thief leaves the way, the drawn line misleads at once, and the target does after a pick-up.
            let misleads = is_off_the_way && (stride.pickup.is_some() || stride.is_step && detail == Detail::Way);
            misleads
                || self.target().is_none_or(|it| it == stride.to())
                || (stride.works_gadget() || stride.stirs_guard()) && !self.way.contains(stride)
        };
        detail > Detail::Outlook && !strides.iter().any(ends_it)
    }

    pub fn sentence(&self, plan: &Plan, par: &Solution, detail: Detail) -> String {
        let errand = match self.way.last().map(|last| (last, plan.tile(last.to()))) {
            Some((last, _)) if last.startles_guard() && !last.reaches_thing(plan) => {
                "Next, let a guard see you in the ring".into()
            }
            Some((Stride { pickup: Some(Pickup::Key(_)), .. }, tile)) => {
                format!("Next, fetch {} in the ring", tile.described())
            }
            Some((Stride { pickup: Some(_), .. }, tile)) => format!("Next, fetch the {} in the ring", tile.name()),
            Some((_, tile @ Tile::Door(_))) => format!("Next, pick {} in the ring", tile.described()),
            Some((last, tile)) if plan.is_inside(last.to()) => format!("Next, step on the {} in the ring", tile.name()),
            Some(_) => "Nothing more can be taken: make for the street".into(),
            None => "Nothing more can be taken: escape".into(),
        };
        match detail {
            Detail::Outlook => outlook(&self.rest, par),
            Detail::Way if !self.way.is_empty() => format!("{errand}, along the dashed line."),
            Detail::Target | Detail::Way => format!("{errand}."),
        }
    }
}

fn outlook(rest: &Solution, par: &Solution) -> String {
    let name = if par.is_proven() { "Par" } else { "The best known score" };
    let unsure = || format!("{name} may still be possible, but the solver sees no way to it from here.");
    match rest.lower_bound.saturating_sub(par.score.steps) {
        _ if rest.score.documents < par.score.documents && rest.has_most_documents() => {
            format!("{name} is out of reach: a document has been lost for good.")
        }
        _ if rest.score.documents < par.score.documents => unsure(),
        _ if rest.score.steps <= par.score.steps => format!("{name} is still possible from here."),
        0 => unsure(),
        lost if rest.is_proven() => format!("{name} is out of reach: {} lost so far.", counted(lost, "step")),
        lost => format!("{name} is out of reach: at least {} lost so far.", counted(lost, "step")),
    }
}
