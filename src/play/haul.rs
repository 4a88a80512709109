//! The *haul* of a run: the lines of loot of the documents that it has taken.

use rustc_hash::FxHashMap;

use crate::rules::{Level, Pickup, State, Stride};
use crate::save::Record;

/// Returns the lines of the documents that `strides` take, in the order in which they are taken.
pub fn haul<'a>(level: &'a Level, strides: &[Stride]) -> Vec<&'a str> {
    let lines: FxHashMap<_, _> = level.loot_lines().collect();
    let taken = strides.iter().filter(|stride| stride.pickup == Some(Pickup::Document));
    if lines.is_empty() { Vec::new() } else { taken.filter_map(|stride| lines.get(&stride.to()).copied()).collect() }
}

/// Returns the haul of a record. The words are those of `level`, which may be newer than the record's own copy.
pub fn haul_of_record<'a>(level: &'a Level, record: &Record) -> Vec<&'a str> {
    haul(level, &State::start(level).walk(&level.plan, record.moves.iter().copied()))
}
