//! Estimates how hard a level is, as the number of coin tosses that must go right to make par.
//!
//! An *event* is a step that picks something up, works a gadget or stirs a guard. The *choices* at a position are the
//! different positions that plain walking and then one event can lead to. A level's *bits* are the least sum of
//! log2(choices) over the events of a route at par.

use std::fmt;

use super::best::Solution;
use super::orders::Bound;
use super::positions::{self, AnySpace, Frontier, Goal, OUTSIDE, SMALL_SWEEP_BYTES};
use crate::effort::Meter;
use crate::rules::{Kind, Level, Score, State, Stride};

/// With more places than these, the table of distances that guides the search would take too much memory.
const MOST_PLACES: usize = 20_000;
const FRACTION_BITS: u32 = 16;

/// A number of bits in fixed point, so that it is the same on every machine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Bits(u64);

impl Bits {
    pub const fn whole(bits: u64) -> Self {
        Self(bits << FRACTION_BITS)
    }

    /// Returns log2(choices). Squaring a number doubles its logarithm, which brings one more binary digit into view.
    fn of(choices: usize) -> Self {
        let whole = choices.max(1).ilog2();
        let (mut rest, mut bits) = ((choices as u64) << 30 >> whole, u64::from(whole));
        for _ in 0..FRACTION_BITS {
            rest = (rest * rest) >> 30;
            let digit = rest >> 31;
            (rest, bits) = (rest >> digit, 2 * bits + digit);
        }
        Self(bits)
    }

    /// The number of bits in tenths, rounded to the nearest.
    pub fn tenths(self) -> u64 {
        (10 * self.0 + (1 << (FRACTION_BITS - 1))) >> FRACTION_BITS
    }
}

impl fmt::Display for Bits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}.{}", self.tenths() / 10, self.tenths() % 10))
    }
}

/// Returns the bits of a level whose `par` is proven, or `None` if the level is too large.
pub async fn bits(level: &Level, par: &Solution, meter: &Meter) -> Option<Bits> {
    let (start, kind) = (State::start(level), level.plan.kind());
    let space = positions::space(kind, level, &start, Goal::EveryPickup, meter).await.ok()?;
    (space.places().len() <= MOST_PLACES).then_some(())?;
    let route = start.clone().walk(&level.plan, par.moves.iter().copied());
    // Unless par takes all that is in reach, another route may choose other documents.
    let takes_all = kind == Kind::Classic || par.score.documents == space.most_documents();
    let needed = Vec::from_iter(route.iter().filter(|stride| takes_all && stride.gains()).map(Stride::to));
    let mut bound = Bound::new(level, space.places(), &needed, meter).await;

    // These are the positions just after an event. For each, `ways` has the fewest bits among the shortest ways to
    // it, and the documents that are left there.
    let (mut events, mut ways) = (Frontier::new(space.start()), vec![(Bits::default(), bound.all())]);
    let (mut walk, mut least) = (Walk::new(&space), None);
    while let Some((id, steps)) = events.pop() {
        let (so_far, left) = ways[id as usize];
        walk.explore(events.position(id), meter).await;
        let documents = space.documents(events.position(id));
        if walk.steps_out.is_some_and(|out| Score { documents, steps: steps + out } == par.score) {
            least = Some(so_far.min(least.unwrap_or(so_far)));
        }
        let after_choice = Bits(so_far.0 + Bits::of(walk.choices.len() - 1).0);
        for choice in 1..walk.choices.len() as u32 {
            let (position, steps) = (walk.choices.position(choice), steps + walk.choices.steps(choice));
            let (place, left) = (space.place(position), bound.left_after(left, space.place(position)));
            if steps + bound.steps_left(place, left, meter) > par.score.steps {
                continue;
            }
            match events.reach(position, steps, id).map(|it| it as usize) {
                Some(new) if new == ways.len() => ways.push((after_choice, left)),
                Some(sooner) => ways[sooner].0 = after_choice,
                None => {
                    let tie = events.id_of(position).filter(|&known| events.steps(known) == steps);
                    tie.inspect(|&known| ways[known as usize].0 = after_choice.min(ways[known as usize].0));
                }
            }
        }
        (events.bytes() + 16 * ways.len() + walk.walked.bytes() <= SMALL_SWEEP_BYTES).then_some(())?;
    }
    least
}

/// The plain walking that is possible from one position, and the events that it can end in.
struct Walk<'a> {
    space: &'a AnySpace<'a>,
    walked: Frontier,
    /// The position that the walk starts from, and then each choice with the fewest steps to it.
    choices: Frontier,
    /// The fewest steps to the street with no event.
    steps_out: Option<u32>,
}

impl<'a> Walk<'a> {
    fn new(space: &'a AnySpace<'a>) -> Self {
        Self { space, walked: Frontier::new(space.start()), choices: Frontier::new(space.start()), steps_out: None }
    }

    async fn explore(&mut self, from: &[u64], meter: &Meter) {
        let (space, mut here, mut next) = (self.space, from.to_vec(), from.to_vec());
        self.walked.restart(from);
        self.choices.restart(from);
        self.steps_out = None;
        while let Some((id, steps)) = self.walked.pop() {
            here.copy_from_slice(self.walked.position(id));
            self.steps_out = self.steps_out.or((space.place(&here) == OUTSIDE).then_some(steps));
            let mut looks = 1;
            let work = space.successors(&here, &mut next, &mut |position, transition| {
                let reached = if space.is_event(&here, position) { &mut self.choices } else { &mut self.walked };
                reached.reach(position, steps + transition.steps, id);
                looks += 1;
            });
            meter.spend(work + looks * (25 + 3 * here.len())).await;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{HashMap, HashSet, VecDeque};

    use proptest::prelude::*;

    use super::*;
    use crate::effort::run_to_end;
    use crate::rules::testing::{any_guard_level, any_level, level, seeded};
    use crate::rules::{Direction, Plan, Reaction, Tile};
    use crate::solver::par_within;
    use crate::solver::testing::{Identity, identifier};

    fn bits_of(level: &Level) -> Bits {
        run_to_end(async |meter| bits(level, &par_within(level, u64::MAX), meter).await).unwrap()
    }

    #[test]
    fn the_logarithm_is_right_to_four_decimal_places() {
        for choices in [1, 2, 3, 7, 8, 1000, 262_144] {
            assert!((Bits::of(choices).0 as f64 / 65_536.0 - (choices as f64).log2()).abs() < 1e-4, "{choices}");
        }
    }

    #[test]
    fn a_level_with_no_choice_has_no_bits_and_each_choice_adds_its_logarithm() {
        let cases = [("***** $.$.* *****", "0.0"), ("$.$", "1.0"), ("$.$.$ .....", "2.6"), ("...", "0.0")];
        cases.into_iter().for_each(|(rows, bits)| assert_eq!(bits_of(&level(rows, "")).to_string(), bits, "{rows}"));
    }

    /// Works the definition out with the step function alone. Returns the fewest bits still needed to make `par`.
    fn plain_bits(plan: &Plan, from: &State, par: Score, known: &mut HashMap<(Identity, u32), f64>) -> f64 {
        let position = identifier(plan);
        if let Some(&bits) = known.get(&(position(from), from.score().steps)) {
            return bits;
        }
        let (mut seen, mut queue, mut choices, mut best) =
            (HashSet::new(), VecDeque::from([from.clone()]), HashMap::new(), f64::MAX);
        while let Some(state) = queue.pop_front() {
            if !seen.insert((state.at(), position(&state))) {
                continue;
            }
            best = if plan.is_street(state.at()) && state.score() == par { 0.0 } else { best };
            for way in Direction::ALL {
                let mut next = state.clone();
                let Ok(stride) = next.step(plan, way) else { continue };
                let stirs = stride.guards.iter().any(|it| it.walked.is_some() || it.reaction != Reaction::None);
                match (stride.reaches_thing(plan) || stirs, stride.is_step) {
                    (true, _) => _ = choices.entry(position(&next)).or_insert(next),
                    (false, true) => queue.push_back(next),
                    (false, false) => queue.push_front(next),
                }
            }
        }
        choices.remove(&position(from));
        for next in choices.values().filter(|next| next.score().steps <= par.steps) {
            best = best.min((choices.len() as f64).log2() + plain_bits(plan, next, par, known));
        }
        known.insert((position(from), from.score().steps), best);
        best
    }

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn bits_are_what_the_step_function_gives(level in prop_oneof![any_level(4), any_guard_level(4)]) {
            prop_assume!(level.plan.documents() <= 3 && !level.plan.has(Tile::Shutter));
            let par = par_within(&level, u64::MAX).score;
            let expected = plain_bits(&level.plan, &State::start(&level), par, &mut HashMap::new());
            prop_assert!((bits_of(&level).0 as f64 / 65_536.0 - expected).abs() < 0.01, "{} against {expected}", bits_of(&level));
        }
    }
}
