//! A pack taken apart into chapters and levels, so that they can be rearranged and written back.
//!
//! Each level keeps the very text that its author wrote, and no comment is lost.

mod folder;
mod pack_file;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Diagnostic, Format, Source, Story, rewrite, ron_text};
use crate::rules::Level;
use crate::store;

/// The bytes of each file that a pack is made of, by its path.
pub type Files = BTreeMap<PathBuf, Arc<[u8]>>;

#[derive(Clone, Debug, PartialEq)]
pub struct Outline {
    pub chapters: Vec<Chapter>,
    /// What a pack file holds round its chapters. A folder has none of it.
    pub cover: Option<Cover>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Cover {
    pub name: String,
    pub author: String,
    /// The file's text up to its list of chapters, and from the end of that list on.
    around: [String; 2],
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Chapter {
    pub name: String,
    pub story: Story,
    /// The levels of the main path, and after them the side jobs.
    pub sheets: Vec<Sheet>,
    comments: Vec<String>,
    /// The name of the chapter's folder, if it has one.
    folder: Option<String>,
}

/// A level, with the text that it is written in.
#[derive(Clone, Debug, PartialEq)]
pub struct Sheet {
    /// The level. In a pack file, its name is empty if it has none of its own.
    pub level: Arc<Level>,
    pub is_side_job: bool,
    bytes: Arc<[u8]>,
    /// The name of the level's file, if it has one to itself.
    file: Option<String>,
}

impl Outline {
    /// Reads a pack file or a folder, and returns it with the files that it is made of.
    pub fn read(path: &Path) -> Result<(Self, Files), Diagnostic> {
        if store::is_dir(path) { folder::read(path) } else { pack_file::read(path) }
    }

    /// Returns the files that hold this pack at `path`. `old` are those that hold it now.
    pub fn files(&mut self, path: &Path, old: &Files) -> Result<Files, Diagnostic> {
        match &self.cover {
            Some(cover) => pack_file::files(cover, &self.chapters, path),
            None => folder::files(&mut self.chapters, path, old),
        }
    }

    /// Counts the levels of the chapters before this one.
    pub fn levels_before(&self, chapter: usize) -> usize {
        self.chapters[..chapter].iter().map(|earlier| earlier.sheets.len()).sum()
    }

    /// Lists the levels in order of play.
    pub fn sheets(&self) -> impl Iterator<Item = &Sheet> {
        self.chapters.iter().flat_map(|chapter| &chapter.sheets)
    }
}

impl Chapter {
    pub fn new(name: &str, first: Sheet) -> Self {
        Self { name: name.into(), sheets: vec![first], ..Self::default() }
    }
}

impl Sheet {
    pub fn new(level: Arc<Level>) -> Self {
        Self { bytes: ron_text(&level).into_bytes().into(), level, is_side_job: false, file: None }
    }

    fn source(&self) -> Result<Source, Diagnostic> {
        Source::decode(Path::new(self.file.as_deref().unwrap_or_default()), self.bytes.to_vec())
    }

    /// Changes the level, and rewrites only the values that differ.
    pub fn change(&mut self, level: Level) -> Result<(), Diagnostic> {
        let source = self.source()?;
        let text = if source.format == Format::Ron { rewrite(&source, 0, &level)? } else { ron_text(&level) };
        (self.bytes, self.level) = (text.into_bytes().into(), level.into());
        Ok(())
    }
}
