//! Finds the levels before and after a level, in its pack or its folder.

use std::path::{Path, PathBuf};

use super::{LevelFile, no_level, parent};
use crate::format::{Diagnostic, Source, pack};
use crate::store;

/// Lists each level of these files by path and index. An unreadable file counts as one, so that opening it says why.
fn places(files: Vec<PathBuf>) -> impl Iterator<Item = (PathBuf, usize)> {
    files.into_iter().flat_map(|file| {
        let count = Source::open(&file).map_or(1, |source| source.levels().count());
        (0..count).map(move |index| (file.clone(), index))
    })
}

impl LevelFile {
    pub(super) fn open_folder(root: &Path, index: usize) -> Result<Self, Diagnostic> {
        let (file, index) = match pack::files(root) {
            Ok(files) => places(files).nth(index).ok_or_else(|| no_level(root, index))?,
            Err(_) if index == 0 => return Ok(Self::unsaved(root, Self::empty_room(Self::UNTITLED)).within(root)),
            Err(error) => return Err(error),
        };
        Ok(Self::open(&file, index)?.within(root))
    }

    /// Makes the levels of the pack at `root` this level's neighbours, if `root` is a folder.
    #[must_use]
    pub fn within(self, root: &Path) -> Self {
        Self { root: store::is_dir(root).then(|| root.to_owned()), ..self }
    }

    /// The level files in this file's folder, in the order in which they are played.
    pub(super) fn siblings(&self) -> Vec<PathBuf> {
        pack::own_files(parent(&self.path)).into_iter().filter(|file| pack::is_level(file)).collect()
    }

    /// Opens the next or the previous level of the folder that was opened, or else of this pack file, or else of this
    /// file's own folder.
    pub fn neighbour(&self, later: bool) -> Result<Self, Diagnostic> {
        let files = match (&self.root, &self.pack_info) {
            (Some(root), _) => pack::files(root).unwrap_or_default(),
            (None, Some(_)) => vec![self.path.clone()],
            (None, None) => self.siblings(),
        };
        let all: Vec<_> = places(files).collect();
        // A level that has no file yet comes last.
        let here = all.iter().position(|(file, index)| *file == self.path && *index == self.index).unwrap_or(all.len());
        let there = here.checked_add_signed(if later { 1 } else { -1 }).and_then(|there| all.get(there));
        let (file, index) = there.ok_or_else(|| at_the_end(later))?;
        Ok(Self { root: self.root.clone(), ..Self::open(file, *index)? })
    }

    /// The folder or the file in which this level is played with others.
    pub fn pack(&self) -> Option<&Path> {
        self.root.as_deref().or(self.pack_info.as_ref().map(|_| &*self.path))
    }

    /// Returns this level's index in order of play within [`Self::pack`]. A level without a file has none.
    pub fn index_in_pack(&self) -> Option<usize> {
        places(pack::files(self.pack()?).ok()?).position(|(file, index)| file == self.path && index == self.index)
    }

    /// Starts a new level as an empty room. Its first save makes a file beside this one.
    pub fn new_beside(&self) -> Self {
        Self { root: self.root.clone(), ..Self::unsaved(self.folder(), Self::empty_room(Self::UNTITLED)) }
    }
}

pub(super) fn at_the_end(later: bool) -> Diagnostic {
    Diagnostic::new(if later { "This is the last level." } else { "This is the first level." })
}
