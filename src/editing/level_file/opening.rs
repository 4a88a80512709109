//! Opens a level's file, and finds the same level in it again after another program has changed the file.

use std::path::Path;
use std::sync::Arc;

use super::{LevelFile, no_level, parent};
use crate::format::pack::{OWN_LEVELS, RECEIVED, is_called_ron};
use crate::format::{Diagnostic, Format, ParsedLevel, Source, follow_level, link, without_numbered_name};
use crate::rules::Level;
use crate::store;

/// What has become of the file since it was last read or written.
pub enum DiskChange {
    Untouched,
    Changed(LevelFile),
    /// The file cannot be read, or no longer holds this level.
    Unreadable,
}

pub(super) fn is_received(path: &Path) -> bool {
    store::absolute(path).is_ok_and(|path| parent(&path).ends_with(Path::new(OWN_LEVELS).join(RECEIVED)))
}

/// A received level is opened as a remix, which credits its author without passing for their work.
fn as_opened(parsed: &ParsedLevel, path: &Path) -> Level {
    let credited = parsed.clone().credited();
    match is_received(path) && !credited.author.is_empty() {
        true => Level { author: format!("a remixer, after {}", credited.author), ..credited },
        false => parsed.level.clone(),
    }
}

impl LevelFile {
    /// Opens the level at `index` of a file or a pack, or an empty room if there is no such file yet.
    pub fn open(path: &Path, index: usize) -> Result<Self, Diagnostic> {
        if link::in_place_of(path).is_some() {
            let parsed =
                Source::open(path)?.levels().nth(index).ok_or_else(|| no_level(link::NAME.as_ref(), index))??;
            return Ok(Self::unsaved(Path::new(""), Arc::new(parsed.credited())));
        }
        if store::is_dir(path) {
            return Self::open_folder(path, index);
        }
        if !store::exists(path) && path != Path::new("-") {
            let is_ron = is_called_ron(path);
            let name = if is_ron { path.file_stem() } else { path.file_name() }.unwrap_or_default().to_string_lossy();
            let blank = Self::unsaved(parent(path), Self::empty_room(&name));
            let path = if is_ron { path.to_owned() } else { blank.path };
            return Ok(Self { path, is_path_provisional: false, ..blank });
        }
        Self::open_chosen(path, |levels| (index < levels.len()).then_some(index).ok_or_else(|| no_level(path, index)))
    }

    /// Opens the level that stood at `index` when the file held the levels `earlier`, wherever it stands now.
    pub fn open_again(path: &Path, earlier: &[&Level], index: usize) -> Result<Self, Diagnostic> {
        Self::open_chosen(path, |levels| {
            follow_level(earlier, index, &Vec::from_iter(levels.iter().map(|parsed| &parsed.level)))
                .ok_or_else(|| Diagnostic::new(format!("this level is no longer in {}", path.display())))
        })
    }

    /// Opens a level that stood at `index`, wherever it stands now, but only if it is just as it was.
    pub fn open_unchanged(path: &Path, index: usize, level: &Level) -> Option<Self> {
        if !store::exists(path) {
            return Self::open(path, index).ok().filter(|file| *file.saved == *level);
        }
        let level = without_numbered_name(level, index);
        let nearest = Self::open_chosen(path, |levels| {
            let is_same = |&at: &usize| without_numbered_name(&as_opened(&levels[at], path), at) == level;
            (0..levels.len()).filter(is_same).min_by_key(|at| at.abs_diff(index)).ok_or_else(|| no_level(path, index))
        });
        nearest.ok()
    }

    /// Opens the level that `choose` picks. If saving RON over the file would lose something, it is opened as a copy.
    fn open_chosen(
        path: &Path,
        choose: impl FnOnce(&[ParsedLevel]) -> Result<usize, Diagnostic>,
    ) -> Result<Self, Diagnostic> {
        let on_disk = is_called_ron(path).then(|| Source::read_bytes(path)).transpose()?;
        let source = on_disk.clone().map_or_else(|| Source::open(path), |bytes| Source::decode(path, bytes))?;
        let mut levels: Vec<_> = source.levels().collect::<Result<_, _>>()?;
        let index = choose(&levels)?;
        let parsed = levels.swap_remove(index);
        if on_disk.is_none() || !source.can_become_ron() {
            return Ok(Self::unsaved(parent(path), Arc::new(parsed.credited())));
        }
        let layout = (source.format == Format::Ron).then_some(source.text);
        let (saved, pack_info) = (Arc::new(as_opened(&parsed, path)), parsed.pack_info);
        Ok(Self { path: path.into(), is_path_provisional: false, root: None, index, pack_info, on_disk, saved, layout })
    }

    /// Reads the file again, and returns the same level as it is now.
    pub fn reopened(&self) -> Result<Self, Diagnostic> {
        let source = self.on_disk.clone().and_then(|bytes| Source::decode(&self.path, bytes).ok());
        let earlier = Vec::from_iter(source.iter().flat_map(Source::levels).flatten().map(|parsed| parsed.level));
        let now = match earlier.is_empty() {
            true => {
                Self::open_chosen(&self.path, |levels| levels.first().map(|_| 0).ok_or_else(|| no_level(&self.path, 0)))
            }
            false => Self::open_again(&self.path, &Vec::from_iter(&earlier), self.index),
        };
        Ok(Self { root: self.root.clone(), ..now? })
    }

    pub fn outside(&self) -> DiskChange {
        if Source::read_bytes(&self.path).ok() == self.on_disk {
            return DiskChange::Untouched;
        }
        self.reopened().map_or(DiskChange::Unreadable, DiskChange::Changed)
    }

    /// Whether another version of this file has exactly the same level, though perhaps at another index.
    pub fn has_same_level(&self, other: &Self) -> bool {
        without_numbered_name(&self.saved, self.index) == without_numbered_name(&other.saved, other.index)
    }
}
