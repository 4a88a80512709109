//! Tests that generated levels with gadgets keep the promises in `docs/generator.md`.

use std::time::Duration;

use super::*;
use crate::design::{Concern, Recipe, TimedReport, Variety, generator};
use crate::format::ron_text;
use crate::rules::Tile;
use crate::solver::par_within;

fn generate(seed: u64, difficulty: Difficulty) -> Level {
    generator(Recipe { seed, difficulty, variety: Variety::Gadgets }).finish()
}

#[test]
fn every_level_is_small_proven_and_tidy_and_all_but_the_easy_defeat_the_planner() {
    for (difficulty, seeds) in [(Difficulty::Easy, 24), (Difficulty::Medium, 12), (Difficulty::Hard, 6)] {
        for seed in (1..seeds).chain([u64::MAX]) {
            let (level, context) = (generate(seed, difficulty), format!("{difficulty} {seed}"));
            let (plan, report) =
                (&level.plan, TimedReport::begin(&level, crate::design::Depth::Brief, Duration::MAX).finish());
            let (par, planner) = (report.par.score, report.planner().unwrap());
            assert!(
                report.par.is_proven()
                    && par.documents == plan.documents()
                    && report.warnings.iter().all(|it| it.kind == Concern::GreedyMakesPar),
                "{context}"
            );
            assert!(
                plan.width() <= 13 && plan.height() <= 11 && judge::documents_in_the_open(&level) == 0,
                "{context}"
            );
            let kinds =
                [Tile::Shutter, Tile::Pick, Tile::Switch, Tile::Prize].iter().filter(|&&tile| plan.has(tile)).count();
            match difficulty {
                Difficulty::Easy => assert!(kinds == 1 && !level.tip.is_empty(), "{context}"),
                Difficulty::Medium | Difficulty::Hard => assert!(par.beats(planner), "{context}"),
            }
            for (at, tile) in plan.tiles().filter(|(_, tile)| !matches!(tile, Tile::Floor | Tile::Wall)) {
                let mut without = level.clone();
                without.plan.set(at, Tile::Floor);
                let then = par_within(&without, u64::MAX).score;
                assert!(if tile == Tile::Document { then.steps < par.steps } else { then != par }, "{context}: {at:?}");
            }
        }
    }
}

/// People share seeds. If this snapshot changes, so do all of their levels.
#[test]
fn seeds_keep_their_levels() {
    let levels = Difficulty::ALL.map(|difficulty| [0, 1 << 40].map(|seed| ron_text(&generate(seed, difficulty))));
    insta::assert_snapshot!(levels.as_flattened().concat());
}
