//! The random changes that annealing tries: reversing or moving a piece of the tour, and trading keys.

use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::Rng;

use super::tour::Tour;
use crate::solver::classic::problem::Problem;

/// A change may put a stop next to any of this many of its nearest stops.
const MAX_NEAREST: usize = 40;
/// How many keys are looked through for one of the same letter, which a newly added key replaces.
const MAX_TWINS: usize = 256;

/// Picks a stop near the one at the place `here`, and tries some change that makes them neighbours.
/// `temperature` is in 256ths of a step.
pub fn try_change(tour: &mut Tour, here: usize, problem: &Problem, dice: &mut Dice, temperature: u64) -> Option<()> {
    let mut roll = dice.roll();
    let allowance = dice.allowance(temperature);
    let (stop, exit) = (tour.stop(here), tour.len() - 1);
    let near = roll.near(tour.legs.nearest(stop))?;
    let (kind, is_after) = (roll.below(16), roll.below(2) == 0);
    // The start and the exit may be the same place, and the table of legs names only the exit then.
    let is_start = near == problem.stops.exit() && problem.starts_outside() && roll.below(2) == 0;

    let Some(there) = tour.place(if is_start { problem.stops.start() } else { near }) else {
        if kind < 4 {
            let gives = problem.stops.all[near].gives;
            let twins =
                problem.stops.optional().take(MAX_TWINS).filter(|&other| problem.stops.all[other].gives == gives);
            let twin = twins.filter_map(|other| tour.place(other)).next();
            tour.work += problem.stops.optional().len().min(MAX_TWINS);
            tour.try_keys(twin, Some(((here + usize::from(is_after)).clamp(1, exit), near as u32)), allowance);
        }
        return None;
    };
    if kind == 0 && problem.stops.optional().contains(&stop) {
        tour.try_keys(Some(here), None, allowance);
    } else if kind < 5 {
        let (low, high) = (here.min(there), here.max(there));
        let (first, last) = if is_after { (low + 1, high) } else { (low, high.checked_sub(1)?) };
        if 0 < first && first < last && last < exit {
            tour.try_pieces(first, last, [(last, first)], allowance);
        }
    } else {
        // A piece that has `here` at one end moves into the gap beside `there`.
        let beyond = if is_after { there + 1 } else { there.checked_sub(1)? };
        let far_end = match kind {
            _ if beyond > exit => return None,
            5..8 => here,
            8 => here + 1 + roll.below(3),
            9 => here.checked_sub(1 + roll.below(3))?,
            _ => tour.place(roll.near(tour.legs.nearest(tour.stop(beyond)))?)?,
        };
        let (low, high, gap) = (here.min(far_end), here.max(far_end), there.max(beyond));
        let piece = if is_after { (here, far_end) } else { (far_end, here) };
        if low == 0 || high >= exit {
            return None;
        } else if gap < low {
            tour.try_pieces(gap, high, [piece, (gap, low - 1)], allowance);
        } else if gap > high + 1 {
            tour.try_pieces(low, gap - 1, [(high + 1, gap - 1), piece], allowance);
        }
    }
    Some(())
}

pub struct Dice(Pcg64Mcg);

impl Dice {
    /// Uses a fixed seed, so that every search makes the same rolls.
    pub fn new() -> Self {
        Self(Pcg64Mcg::new(0x5eed))
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.roll().below(count)
    }

    fn roll(&mut self) -> Roll {
        Roll(self.0.next_u64())
    }

    /// Draws how many steps a change may add. The draw is exponential, by a logarithm that needs no floats.
    fn allowance(&mut self, temperature: u64) -> i64 {
        let bits = self.0.next_u64();
        let logarithm = 256 * u64::from(bits.leading_zeros()) + (bits & 255);
        ((temperature * logarithm) >> 16) as i64
    }
}

/// Random bits, which several small choices share.
struct Roll(u64);

impl Roll {
    fn below(&mut self, count: usize) -> usize {
        let product = u128::from(self.0) * count as u128;
        self.0 = product as u64;
        (product >> 64) as usize
    }

    /// Picks one of `nearest` at random, favouring the earlier ones.
    fn near(&mut self, nearest: &[u32]) -> Option<usize> {
        let rank = self.below(nearest.len().min(MAX_NEAREST));
        let rank = self.below(rank + 1);
        nearest.get(rank).map(|&stop| stop as usize)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::rules::State;
    use crate::rules::testing::{any_level, seeded};
    use crate::solver::classic::tests::alone;

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn after_any_changes_a_tour_is_complete_and_can_be_walked_in_its_steps(level in any_level(14)) {
            alone(&level, State::start(&level), async |problem, legs, meter| {
                let (mut tour, mut dice) = (Tour::new(problem, legs, &problem.best_path(), meter).await.unwrap(), Dice::new());
                for tries in 0..2000 {
                    let here = tries % tour.len();
                    try_change(&mut tour, here, problem, &mut dice, 1000);
                    if tries % 20 == 0 {
                        let stops = problem.stops;
                        assert!((0..stops.required).all(|stop| tour.place(stop).map(|at| tour.stop(at)) == Some(stop)));
                        let order: Vec<_> = tour.order().collect();
                        let path = problem.walk(&order, meter).await.expect("no lock in the way");
                        assert!(path.len() as u32 <= tour.steps);
                    }
                }
            });
        }
    }
}
