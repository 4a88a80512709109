//! A level that has been read, with the places in its file that messages point to.

use std::ops::Range;
use std::sync::Arc;

use super::pack::PackInfo;
use super::rows::SpannedText;
use super::{Diagnostic, Source};
use crate::rules::{Level, MOST_GUARDS, Pos};

/// A level, and where its parts are written.
#[derive(Clone, Debug)]
pub struct ParsedLevel {
    pub level: Level,
    /// The span of each row in the source. A span is as long as the plan is wide, unless the row uses escapes.
    pub(super) rows: Vec<Range<usize>>,
    /// The span of the starting keys in the source.
    pub keys_span: Option<Range<usize>>,
    pub solution_span: Option<Range<usize>>,
    pub loot_span: Option<Range<usize>>,
    /// The span of each prop's name, in the order of the level's scenery.
    pub prop_spans: Vec<Range<usize>>,
    /// The level's pack and chapter, if its file is a pack.
    pub pack_info: Option<Arc<PackInfo>>,
}

impl ParsedLevel {
    pub(super) fn new(level: Level, rows: Vec<Range<usize>>, keys: Option<SpannedText>) -> Self {
        let (solution_span, loot_span, prop_spans, pack_info) = Default::default();
        Self { level, rows, keys_span: keys.map(|keys| keys.span), solution_span, loot_span, prop_spans, pack_info }
    }

    /// Refuses a level that has too many guards, and points at the first that is too many.
    pub(super) fn with_guards_counted(self, source: &Source) -> Result<Self, Diagnostic> {
        let Some(surplus) = self.level.plan.surplus_guard() else { return Ok(self) };
        let count = self.level.plan.guards().count();
        Err(source
            .error(self.span_of(surplus), format!("this level has {count} guards, and the limit is {MOST_GUARDS}"))
            .help(format!("each `?` is a guard: make at least {} of them floor, which is `.`", count - MOST_GUARDS)))
    }

    /// Returns the level, with the pack's author filled in if the level names no author of its own.
    pub fn credited(mut self) -> Level {
        if let Some(pack_info) = self.pack_info.filter(|_| self.level.author.is_empty()) {
            self.level.author.clone_from(&pack_info.author);
        }
        self.level
    }

    /// The span of the tile at `pos`, which must be in the building. If its row uses escapes, this is the whole row.
    pub fn span_of(&self, pos: Pos) -> Range<usize> {
        let row = self.rows[pos.y as usize].clone();
        let start = row.start + pos.x as usize;
        if row.len() == self.level.plan.width() { start..start + 1 } else { row }
    }
}
