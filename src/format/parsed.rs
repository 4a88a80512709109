//! A level that has been read, with the places in its file that messages point to.

use std::ops::Range;
use std::sync::Arc;

use super::pack::PackInfo;
use super::rows::SpannedText;
use crate::rules::{Level, Pos};

/// A level, and where its parts are written.
#[derive(Clone, Debug)]
pub struct ParsedLevel {
    pub level: Level,
    /// The span of each row in the source. A span is as long as the plan is wide, unless the row uses escapes.
    pub(super) rows: Vec<Range<usize>>,
    /// The span of the starting keys in the source.
    pub keys_span: Option<Range<usize>>,
    pub solution_span: Option<Range<usize>>,
    /// The level's pack and chapter, if its file is a pack.
    pub pack_info: Option<Arc<PackInfo>>,
}

impl ParsedLevel {
    pub(super) fn new(level: Level, rows: Vec<Range<usize>>, keys: Option<SpannedText>) -> Self {
        Self { level, rows, keys_span: keys.map(|keys| keys.span), solution_span: None, pack_info: None }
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
