//! Tests that generated classic levels keep the promises in `docs/generator.md`.

use super::*;
use crate::design::{Concern, ReportBuilder};
use crate::effort::WORK_PER_MS;
use crate::format::ron_text;
use crate::rules::{Direction, State};
use crate::solver::Search;

fn generate(seed: u64, difficulty: Difficulty) -> Level {
    generator(Recipe { seed, difficulty, variety: Variety::Classic }).finish()
}

/// Counts the different best finishes that remain at the start and after each pick-up: one more than the wrong turns.
fn best_finishes(level: &Level, moves: &[Direction]) -> usize {
    let best = |state: &State| Search::new(level.clone().into(), state.clone()).run_until(|_| false).score.steps;
    let mut state = State::start(level);
    let mut finishes = vec![best(&state)];
    for &way in moves {
        if state.step(&level.plan, way).unwrap().pickup.is_some() {
            finishes.push(best(&state));
        }
    }
    finishes.dedup();
    finishes.len()
}

#[test]
fn every_level_is_proven_sound_and_defeats_greedy_play() {
    let promises = [(Difficulty::Easy, 40, 10, 1), (Difficulty::Medium, 16, 15, 2), (Difficulty::Hard, 8, 20, 3)];
    for (difficulty, seeds, least_percent, depth) in promises {
        for seed in (1..seeds).chain([u64::MAX]) {
            let level = generate(seed, difficulty);
            let mut builder = ReportBuilder::new(level.clone().into(), crate::design::Depth::Brief);
            builder.advance(2000 * WORK_PER_MS);
            let report = builder.report().unwrap();
            let (steps, percent) = report.gap().unwrap();
            let context = format!("{difficulty} {seed}");
            assert!(
                report.par.is_proven() && report.par.score.steps <= difficulty.requirements().longest_par,
                "{context}"
            );
            assert!(steps >= 4 && percent >= least_percent && report.key_rounds >= depth, "{context}");
            assert!(best_finishes(&level, &report.greedy_runs[0].moves) > depth as usize, "{context}");
            assert!(level.plan.width() <= 31 && level.plan.height() <= 19, "{context}");
            assert_eq!(report.warnings.iter().map(|warning| warning.kind).collect::<Vec<Concern>>(), [], "{context}");
        }
    }
}

#[test]
fn slices_of_any_size_give_the_same_level() {
    for (seed, slice) in [(1, 999), (2, WORK_PER_MS), (3, 7 * WORK_PER_MS + 1)] {
        for variety in Variety::ALL {
            let recipe = Recipe { seed, difficulty: Difficulty::Medium, variety };
            let mut sliced = generator(recipe);
            let level = std::iter::repeat_with(|| sliced.advance(slice)).find_map(|level| level);
            assert_eq!(level, generator(recipe).advance(u64::MAX));
        }
    }
}

/// People share seeds, and the daily heist comes from one. If this snapshot changes, so do all of their levels.
#[test]
fn seeds_keep_their_levels() {
    let levels = Difficulty::ALL.map(|difficulty| [0, 1 << 40].map(|seed| ron_text(&generate(seed, difficulty))));
    insta::assert_snapshot!(levels.as_flattened().concat());
}

#[test]
fn every_style_has_a_zone_for_each_column_and_row_and_makes_a_hard_building() {
    for style in STYLES {
        let widths: Vec<_> = style.zones.split(' ').map(str::len).collect();
        assert_eq!(widths, vec![style.columns.len(); style.rows.len()], "{}", style.zones);
        let mut dice = Dice::new(0, 0);
        let mut attempt = || {
            let building = Building::new(&Layout::new(style, [31, 19], &mut dice)?, &mut dice);
            ClassicCandidate::new(&building, Difficulty::Hard.requirements(), &mut dice)
        };
        assert!((0..BUILDINGS_A_STYLE).any(|_| attempt().is_some()), "{}", style.zones);
    }
}
