//! Tests that generated levels with guards keep the promises in `docs/generator.md`.

use std::time::Duration;

use super::*;
use crate::design::{Depth, Recipe, TimedReport, Variety, generator};
use crate::format::ron_text;
use crate::rules::{State, Tile};
use crate::solver::par_within;

fn generate(seed: u64, difficulty: Difficulty) -> Level {
    generator(Recipe { seed, difficulty, variety: Variety::Guards }).finish()
}

#[test]
fn every_level_is_small_and_proven_needs_its_guards_and_has_more_bits_as_it_gets_harder() {
    let medians =
        [(Difficulty::Easy, 15), (Difficulty::Medium, 9), (Difficulty::Hard, 5)].map(|(difficulty, seeds)| {
            let mut bits = Vec::from_iter((1..seeds).chain([u64::MAX]).map(|seed| {
                let (level, context) = (generate(seed, difficulty), format!("{difficulty} {seed}"));
                let (plan, report) = (&level.plan, TimedReport::begin(&level, Depth::Orders, Duration::MAX).finish());
                let par = report.par.score;
                assert!(report.par.is_proven() && par.documents == plan.documents() && par.steps <= 50, "{context}");
                assert_eq!(report.warnings, [], "{context}");
                assert!(plan.width() <= 13 && plan.height() <= 11, "{context}");
                if difficulty == Difficulty::Easy {
                    assert!(plan.guards().count() == 1 && !plan.tiles().any(|(_, tile)| tile.is_gadget()), "{context}");
                }

                let mut unguarded = level.clone();
                plan.guards().for_each(|at| unguarded.plan.set(at, Tile::Floor));
                let then = par_within(&unguarded, u64::MAX).score;
                assert!(then.documents != par.documents || then.steps.abs_diff(par.steps) >= 4, "{context}");
                let route = State::start(&level).walk(plan, report.par.moves.iter().copied());
                assert!(!route.windows(3).any(|it| it[0].from == it[2].from && it[0].to() == it[2].to()), "{context}");
                report.bits.unwrap()
            }));
            bits.sort();
            bits[bits.len() / 2]
        });
    assert!(medians[0] < medians[1] && medians[1] < medians[2], "{medians:?}");
}

/// People share seeds. If this snapshot changes, so do all of their levels.
#[test]
fn seeds_keep_their_levels() {
    let levels = Difficulty::ALL.map(|difficulty| [0, 1 << 40].map(|seed| ron_text(&generate(seed, difficulty))));
    insta::assert_snapshot!(levels.as_flattened().concat());
}
