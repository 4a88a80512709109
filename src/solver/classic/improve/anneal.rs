//! Simulated annealing on the order of the stops and the choice of keys, in rounds of growing length.

use super::change::{Dice, try_change};
use super::tour::Tour;
use crate::effort::Meter;
use crate::solver::classic::model::Legs;
use crate::solver::classic::nearest_first;
use crate::solver::classic::problem::Problem;
use crate::solver::maze::Cell;

/// How many temperatures a cooling passes through.
const STAGES: u64 = 32;
/// How many changes are tried in a row at one stop, so that its legs are still in the processor's cache.
const TRIES_IN_A_ROW: usize = 4;
/// The search ends after this many rounds in a row that gained nothing.
const PATIENCE: u32 = 100;
/// A heat is a percentage of a typical leg. The first round is cool, for quick gains; later ones cycle through `HEATS`.
const FIRST_HEAT: u64 = 25;
const HEATS: [u64; 4] = [40, 200, 80, 130];
const COLD: u64 = 6;
/// From this many stops, reheating one district (a stop's nearest stops) at a time does better than reheating all.
const MIN_FOR_DISTRICTS: usize = 150;
const DISTRICT_SIZE: usize = 30;
const DISTRICT_HEAT: u64 = 80;
const DISTRICT_TRIES: usize = 16;
/// This heat is high enough to change the order in which a long tour fetches its keys.
const MELTING_HEAT: u64 = 400;
const BRIEF_MELTING_TRIES: usize = 12;
const MELTING_TRIES: usize = 32;

/// Anneals the best route until it stops gaining. Returns `None` if there is no order to improve.
pub async fn improve(problem: &Problem<'_>, legs: &Legs, meter: &Meter) -> Option<()> {
    let mut annealer = Annealer { problem, legs, meter, dice: Dice::new() };
    annealer.cool_all(&problem.best_path(), FIRST_HEAT, 2).await?;
    let has_districts = problem.stops.all.len() >= MIN_FOR_DISTRICTS && legs.is_compact();
    if has_districts {
        // A long tour is slow to change when it fetches its keys, so a second start fetches every key first.
        let keys_first = nearest_first::path(problem.maze, problem.keys_in_reach, meter).await?;
        // Both starts are melted briefly before the better is melted at length, so that a short search tries both.
        annealer.cool_all(&keys_first, MELTING_HEAT, BRIEF_MELTING_TRIES).await?;
        annealer.cool_all(&problem.best_path(), MELTING_HEAT, BRIEF_MELTING_TRIES).await?;
        // A long melt shows nothing until its end, so the quick gains are taken before it.
        for _ in 0..3 {
            annealer.cool_districts().await?;
        }
        annealer.cool_all(&problem.best_path(), MELTING_HEAT, MELTING_TRIES).await?;
    }

    let (mut tries_per_stop, mut idle_rounds) = (4, 0);
    for heat in HEATS.into_iter().cycle() {
        let before = problem.best_path_steps();
        if has_districts {
            annealer.cool_districts().await?;
        }
        if !has_districts || idle_rounds > 1 {
            annealer.cool_all(&problem.best_path(), heat, tries_per_stop).await?;
            tries_per_stop += if tries_per_stop < 32 { tries_per_stop } else { 4 };
        }
        idle_rounds = if problem.best_path_steps() < before { 0 } else { idle_rounds + 1 };
        if idle_rounds == PATIENCE {
            break;
        }
    }
    Some(())
}

struct Annealer<'a> {
    problem: &'a Problem<'a>,
    legs: &'a Legs,
    meter: &'a Meter,
    dice: Dice,
}

impl<'a> Annealer<'a> {
    async fn tour(&self, route: &[Cell]) -> Option<Tour<'a>> {
        Tour::new(self.problem, self.legs, route, self.meter).await.filter(|tour| tour.len() > 2)
    }

    async fn cool_all(&mut self, route: &[Cell], heat: u64, tries_per_stop: usize) -> Option<()> {
        let mut tour = self.tour(route).await?;
        let stops: Vec<u32> = (0..self.problem.stops.all.len() as u32).collect();
        self.cool(&mut tour, &stops, heat, tries_per_stop).await;
        Some(())
    }

    /// Reheats one district at a time, and undoes what made the tour longer. So gains in different districts
    /// add up, where a reheating of all would win in some and lose in others.
    async fn cool_districts(&mut self) -> Option<()> {
        let mut tour = self.tour(&self.problem.best_path()).await?;
        for _ in 0..tour.len() / 16 {
            let nearest = self.legs.nearest(tour.stop(self.dice.below(tour.len())));
            let mut trial = tour.clone();
            self.meter.charge(3 * tour.len());
            self.cool(&mut trial, &nearest[..nearest.len().min(DISTRICT_SIZE)], DISTRICT_HEAT, DISTRICT_TRIES).await;
            if trial.steps <= tour.steps {
                tour = trial;
            }
        }
        Some(())
    }

    /// Tries changes around `stops` as the temperature falls. Each stage offers its best order if that is the best yet.
    async fn cool(&mut self, tour: &mut Tour<'_>, stops: &[u32], heat: u64, tries_per_stop: usize) {
        let (problem, meter) = (self.problem, self.meter);
        let typical_leg = 256 * u64::from(tour.steps) / tour.len() as u64;
        let work_per_try = if self.legs.is_compact() { 45 } else { 70 };
        let mut order = Vec::new();
        for stage in (0..STAGES).rev() {
            let temperature = typical_leg * (COLD + (heat - COLD) * stage.pow(3) / STAGES.pow(3)) / 100;
            let mut best = problem.best_path_steps();
            order.clear();
            let sweep = stops.chunks(tour.len().div_ceil(32));
            for batch in std::iter::repeat_n(sweep, tries_per_stop.div_ceil(TRIES_IN_A_ROW)).flatten() {
                for &stop in batch {
                    for _ in 0..tries_per_stop.min(TRIES_IN_A_ROW) {
                        if let Some(here) = tour.place(stop as usize) {
                            try_change(tour, here, problem, &mut self.dice, temperature);
                            tour.work += work_per_try;
                        }
                    }
                    meter.spend(5 + std::mem::take(&mut tour.work)).await;
                }
                // Checking for a new best only once a batch spares a long tour from being copied at every small gain.
                if tour.steps < best {
                    best = tour.steps;
                    order.clear();
                    order.extend(tour.order());
                    meter.charge(order.len());
                }
            }
            if !order.is_empty() {
                problem.offer_order(&order, meter).await;
            }
        }
    }
}
