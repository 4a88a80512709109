//! Helpers that build levels and routes for tests, from text or at random.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Direction, Letter, Level, Plan};

/// Builds a level from rows that are separated by white space.
pub fn level(rows: &str, keys: &str) -> Level {
    let rows: Vec<_> = rows.split_whitespace().collect();
    assert!(rows.iter().all(|row| row.len() == rows[0].len()), "ragged rows");
    let plan = Plan::from_symbols(rows[0].len(), rows.concat().into_bytes());
    Level::unnamed(plan, keys.chars().filter_map(Letter::new).collect())
}

pub fn moves(route: &str) -> Vec<Direction> {
    route.chars().map(|letter| Direction::from_letter(letter).unwrap()).collect()
}

/// A proptest configuration with a fixed seed, so that every test run tries the same cases.
pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(9328), failure_persistence: None, ..Default::default() }
}

pub fn any_direction() -> impl Strategy<Value = Direction> {
    prop::sample::select(&Direction::ALL[..])
}

/// Generates classic levels of up to `side` tiles a side. They use three letters, so that keys often match doors.
pub fn any_level(side: usize) -> impl Strategy<Value = Level> {
    level_of(b"..........*********$$$abcAABBCC", side)
}

pub fn any_gadget_level(side: usize) -> impl Strategy<Value = Level> {
    level_of(b"............**********$$$&abAABBC!!!!//%%==--", side)
}

/// Generates levels with gadgets and from one to three guards.
pub fn any_guard_level(side: usize) -> impl Strategy<Value = Level> {
    let level = level_of(b"..........................**********$$$&aAAB!!!/%%=--???", side);
    level.prop_filter("too few or too many guards", |level| (1..=3).contains(&level.plan.guards().count()))
}

/// Six small levels, each with a different way to outwit one guard, and their pars.
pub const GUARD_PUZZLES: [(&str, u32); 6] = [
    ("******* **$**** **?.... **.**** **..*** ***.***", 14),
    ("******** *$?....* ***.**.* ***.**.. ***.****", 22),
    ("******* *$..*** ***.*** ***?.-. ***.*** **%.*** ***.***", 20),
    ("******* ***$*** *..?..* *.***!* *.....* **.****", 24),
    ("******** **$..*** ****.*** .?.!.... ****.*** ****.***", 18),
    ("********* ..?.%..%. ********* -.=$***** *********", 12),
];

fn level_of(symbols: &'static [u8], side: usize) -> impl Strategy<Value = Level> {
    let symbol = move || prop::sample::select(symbols);
    (1..=side, 1..=side, "[abc]?").prop_flat_map(move |(width, height, keys)| {
        let keys = keys.chars().filter_map(Letter::new).collect();
        prop::collection::vec(symbol(), width * height)
            .prop_map(move |symbols| Level::unnamed(Plan::from_symbols(width, symbols), keys))
    })
}

/// A level whose most documents takes far too long to prove. Forty corridors can be walked in any order, each only
/// once, and only trying every set of them shows that the prize is a trap.
pub fn hard_to_settle() -> Level {
    level(&("!$! *** ".repeat(40) + "*&* *-*"), "")
}
