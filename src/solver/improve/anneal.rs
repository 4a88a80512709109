//! Simulated annealing on the order of the stops and the choice of keys, in rounds of growing length.

use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::Rng;

use super::tour::Tour;
use crate::solver::effort::Meter;
use crate::solver::heist::Heist;

/// How many temperatures a round passes through.
const STAGES: u64 = 32;
const TRIES_PER_PLACE: u64 = 4;
/// How many keys are looked through for one of the same letter, which a newly added key replaces.
const MAX_TWINS: usize = 256;
/// The search ends after this many rounds in a row that gained nothing.
const PATIENCE: u32 = 100;
/// Temperatures as percentages of a typical leg. A cool first round pays at once, and the others take turns.
const FIRST_HEAT: u64 = 20;
const HEATS: [u64; 5] = [40, 80, 60, 90, 70];
const COLD: u64 = 10;

/// `None` if there is no order to improve.
pub async fn improve(heist: &Heist<'_>, meter: &Meter) -> Option<()> {
    let mut dice = Dice(Pcg64Mcg::new(0x5eed));
    let (mut tries_per_stop, mut idle_rounds) = (2, 0);
    for heat in std::iter::once(FIRST_HEAT).chain(HEATS.into_iter().cycle()) {
        let before = heist.best_path_steps();
        let tour = Tour::of_best_route(heist, meter).await.filter(|tour| tour.len() > 2)?;
        cool(tour, heat, tries_per_stop, heist, &mut dice, meter).await;
        tries_per_stop += if tries_per_stop < 128 { tries_per_stop } else { 8 };
        idle_rounds = if heist.best_path_steps() < before { 0 } else { idle_rounds + 1 };
        if idle_rounds == PATIENCE {
            break;
        }
    }
    Some(())
}

/// One round. The best order at each temperature is entered if it beats the best so far.
async fn cool(mut tour: Tour<'_>, heat: u64, tries_per_stop: usize, heist: &Heist<'_>, dice: &mut Dice, meter: &Meter) {
    // Temperatures are in 256ths of a step.
    let typical_leg = 256 * u64::from(tour.steps) / tour.len() as u64;
    let work_per_try = if heist.legs.is_compact() { 45 } else { 70 };
    // Looking for a record only now and then spares a long tour from being copied at every small gain.
    let batch = tour.len().div_ceil(32);
    let (mut order, mut tries) = (Vec::new(), 0);
    for stage in (0..STAGES).rev() {
        let temperature = typical_leg * (COLD + (heat - COLD) * stage * stage / (STAGES * STAGES)) / 100;
        let mut best = heist.best_path_steps();
        order.clear();
        for _ in 0..(tries_per_stop * tour.len()).div_ceil(batch) {
            for _ in 0..batch {
                // Many tries in a row at nearby places find their legs in the cache.
                tries += 1;
                let here = (tries / TRIES_PER_PLACE % tour.len() as u64) as usize;
                try_change(&mut tour, here, heist, dice, temperature);
                meter.spend(work_per_try + std::mem::take(&mut tour.work)).await;
            }
            if tour.steps < best {
                best = tour.steps;
                order.clear();
                order.extend(tour.order());
                meter.charge(order.len());
            }
        }
        if !order.is_empty() {
            heist.enter_order(&order, meter).await;
        }
    }
}

/// Picks a stop near the one at the place `here`, and tries some change that makes them neighbours.
fn try_change(tour: &mut Tour, here: usize, heist: &Heist, dice: &mut Dice, temperature: u64) -> Option<()> {
    let mut roll = dice.roll();
    let allowance = dice.allowance(temperature);
    let (stop, exit) = (tour.stop(here), tour.len() - 1);
    let near = roll.near(heist.legs.nearest(stop))?;
    let (kind, is_after) = (roll.below(16), roll.below(2) == 0);
    // The start and the exit may be the same place, and the table of legs names only the exit then.
    let is_start = near == heist.stops.exit() && heist.starts_outside() && roll.below(2) == 0;

    let Some(there) = tour.place(if is_start { heist.stops.start() } else { near }) else {
        if kind < 4 {
            let gives = heist.stops.all[near].gives;
            let twins = heist.stops.optional().take(MAX_TWINS).filter(|&other| heist.stops.all[other].gives == gives);
            let twin = twins.filter_map(|other| tour.place(other)).next();
            tour.work += heist.stops.optional().len().min(MAX_TWINS);
            tour.try_keys(twin, Some(((here + usize::from(is_after)).clamp(1, exit), near as u32)), allowance);
        }
        return None;
    };
    if kind == 0 && heist.stops.optional().contains(&stop) {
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
            _ => tour.place(roll.near(heist.legs.nearest(tour.stop(beyond)))?)?,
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

struct Dice(Pcg64Mcg);

impl Dice {
    fn roll(&mut self) -> Roll {
        Roll(self.0.next_u64())
    }

    /// How many steps a change may add: exponentially distributed, by a logarithm that needs no floats.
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

    /// One of `nearest`, the earlier the likelier.
    fn near(&mut self, nearest: &[u32]) -> Option<usize> {
        let rank = self.below(nearest.len());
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
    use crate::solver::testing::alone;

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn after_any_changes_a_tour_is_complete_and_can_be_walked_in_its_steps(level in any_level(14)) {
            alone(&level, State::start(&level), async |heist, meter| {
                let (mut tour, mut dice) = (Tour::of_best_route(heist, meter).await.unwrap(), Dice(Pcg64Mcg::new(1)));
                for tries in 0..2000 {
                    let here = tries % tour.len();
                    try_change(&mut tour, here, heist, &mut dice, 1000);
                    if tries % 20 == 0 {
                        let stops = heist.stops;
                        assert!((0..stops.required).all(|stop| tour.place(stop).map(|at| tour.stop(at)) == Some(stop)));
                        let places: Vec<_> = tour.order().map(|stop| stops.all[stop as usize].cell).collect();
                        let path = stops.walk(heist.maze, &places, meter).await.expect("no lock in the way");
                        assert!(path.len() as u32 <= tour.steps + stops.folded_steps);
                    }
                }
            });
        }
    }
}
