//! Hints from where the thief stands, one more at each asking: whether par is possible, what to
//! fetch next, the way there.

use super::{FAULT, Job, Par, Standing};
use crate::format::counted;
use crate::rules::{Direction, Keys, Pickup, Plan, Pos, Run, State, Stride, Tile};
use crate::solver::Solution;

const BUDGET_MS: u64 = 1_500;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Depth {
    Outlook,
    Target,
    Way,
}

pub struct Hint {
    depth: Depth,
    from: State,
    moves_so_far: Vec<Direction>,
    search: Job<Solution>,
    /// To the next thing worth fetching, or else to the street.
    way: Option<Vec<Stride>>,
}

impl Hint {
    /// The hint after `previous`, for where `run` stands.
    pub(super) fn next(previous: Option<Self>, run: &Run) -> Self {
        let depth = match &previous {
            None => Depth::Outlook,
            Some(hint) if hint.depth == Depth::Outlook => Depth::Target,
            Some(_) => Depth::Way,
        };
        match previous.filter(|hint| hint.moves_so_far.len() == run.path().len()) {
            Some(hint) => Self { depth, ..hint },
            None => Self {
                depth,
                from: run.state().clone(),
                moves_so_far: run.moves().collect(),
                search: Job::search(run.level().clone(), run.state().clone(), BUDGET_MS),
                way: None,
            },
        }
    }

    /// Whether asking again where `run` stands would add nothing.
    pub(super) fn is_spent(&self, run: &Run) -> bool {
        self.is_deepest() && self.moves_so_far.len() == run.path().len()
    }

    /// A target stays on show while the player walks to it.
    pub(super) fn outlasts(&self, strides: &[Stride]) -> bool {
        let ends = |stride: &Stride| match self.way.as_ref().and_then(|way| way.last()) {
            Some(last) if stride.to() == last.to() => true,
            Some(_) if stride.works_gadget() && !self.way.iter().flatten().any(|on_way| on_way == stride) => true,
            // Off the way, a line would mislead at once, and a target after another pick-up.
            Some(_) => {
                (stride.pickup.is_some() || stride.is_step && self.is_deepest()) && !self.leads_over(stride.to())
            }
            None => true,
        };
        self.depth > Depth::Outlook && !strides.iter().any(ends)
    }

    fn leads_over(&self, pos: Pos) -> bool {
        self.way.iter().flatten().any(|stride| stride.to() == pos)
    }

    pub(super) fn is_busy(&self) -> bool {
        !self.search.is_finished()
    }

    /// Says whether the hint has just become ready.
    pub(super) fn poll(&mut self, plan: &Plan, par: &mut Par) -> bool {
        let is_ready = self.search.poll() && self.search.is_finished();
        if let Some(rest) = self.search.answer().filter(|_| is_ready) {
            par.offer([&self.moves_so_far[..], &rest.moves].concat());
            self.way = Some(first_errand(plan, self.from.clone().walk(plan, rest.moves.iter().copied())));
        }
        is_ready
    }

    pub fn target(&self) -> Option<Pos> {
        self.way.as_ref().filter(|_| self.depth >= Depth::Target)?.last().map(Stride::to)
    }

    pub fn way(&self) -> &[Stride] {
        self.way.as_deref().filter(|_| self.depth == Depth::Way).unwrap_or_default()
    }

    pub fn is_deepest(&self) -> bool {
        self.depth == Depth::Way
    }

    /// Gives away neither par nor most documents.
    pub fn sentence(&self, par: &Par) -> String {
        if self.search.has_failed() || par.has_failed() {
            return FAULT.into();
        }
        if self.search.is_finished() && self.search.answer().is_none() {
            return "The solver finds no way out from here.".into();
        }
        let (Some(way), Some(rest), Some(best)) = (&self.way, self.search.answer(), par.solution()) else {
            return "Thinking…".into();
        };
        let errand = match way.last().map(|last| (last, par.level().plan.tile(last.to()))) {
            Some((Stride { pickup: Some(Pickup::Key(letter)), .. }, _)) => {
                format!("Next, fetch key {} in the ring", letter.key())
            }
            Some((Stride { pickup: Some(_), .. }, tile)) => format!("Next, fetch the {} in the ring", tile.name()),
            Some((Stride { spends_pick: true, .. }, Tile::Door(letter))) => {
                format!("Next, pick door {} in the ring", letter.door())
            }
            Some((_, tile @ (Tile::Shutter | Tile::Switch))) => {
                format!("Next, step on the {} in the ring", tile.name())
            }
            Some(_) => "Nothing more can be taken: make for the street".into(),
            None => "Nothing more can be taken: escape".into(),
        };
        match self.depth {
            Depth::Outlook => outlook(rest, best, par.standing()),
            Depth::Way if !way.is_empty() => format!("{errand}, along the dashed line."),
            Depth::Target | Depth::Way => format!("{errand}."),
        }
    }
}

fn outlook(rest: &Solution, par: &Solution, standing: Standing) -> String {
    let name = if standing == Standing::Proven { "Par" } else { "The best known score" };
    let unsure = || format!("{name} may still be possible, but the solver sees no way to it from here.");
    match rest.lower_bound.saturating_sub(par.score.steps) {
        _ if rest.score.documents < par.score.documents && rest.has_most_documents => {
            format!("{name} is out of reach: a document has been lost for good.")
        }
        _ if rest.score.documents < par.score.documents => unsure(),
        _ if rest.score.steps <= par.score.steps => format!("{name} is still possible from here."),
        0 => unsure(),
        lost if rest.is_proven() => format!("{name} is out of reach: {} lost so far.", counted(lost, "step")),
        lost => format!("{name} is out of reach: at least {} lost so far.", counted(lost, "step")),
    }
}

/// Cuts a route at its first document or gadget, or at its first key or pick that goes on to open a door.
fn first_errand(plan: &Plan, mut route: Vec<Stride>) -> Vec<Stride> {
    let door = |stride: &Stride| if let Tile::Door(letter) = plan.tile(stride.to()) { Some(letter) } else { None };
    let used: Keys = route.iter().filter_map(door).collect();
    let picks_a_door = route.iter().any(|stride| stride.spends_pick);
    let matters = |stride: &Stride| match stride.pickup {
        Some(Pickup::Document) => true,
        Some(Pickup::Key(letter)) => used.has(letter),
        Some(Pickup::Pick) => picks_a_door,
        Some(Pickup::SpareKey(_)) => false,
        None => stride.spends_pick || matches!(plan.tile(stride.to()), Tile::Shutter | Tile::Switch),
    };
    if let Some(index) = route.iter().position(matters) {
        route.truncate(index + 1);
    }
    route
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::level;
    use crate::solver::{WORK_PER_MS, par_within};

    #[test]
    fn a_search_that_panics_is_told_as_a_fault_and_not_as_no_way_out() {
        let run = Run::new(level(".$", "").into());
        let mut hint = Hint { search: Job::faulty(par_within(run.level(), WORK_PER_MS)), ..Hint::next(None, &run) };
        hint.search.wait();
        assert_eq!(hint.sentence(&Par::new(run.level().clone())), FAULT);
    }
}
