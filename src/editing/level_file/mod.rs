//! The file that a draft came from, and how to save to it without losing anyone's work.

mod histories;
mod neighbours;
mod opening;
mod renames;

#[cfg(test)]
mod tests;

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use self::histories::Histories;
pub use self::opening::DiskChange;
pub use self::renames::Renames;
use super::shapes;
use crate::format::pack::{PackInfo, is_called_ron};
use crate::format::{
    Diagnostic, Format, PackEdit, Source, edit_pack, pack_text, rewrite, ron_text, unused_level_path, write_new_level,
};
use crate::rules::{Keys, Level, Plan, Pos, Tile};
use crate::store;

#[derive(Clone, Debug, PartialEq)]
pub struct LevelFile {
    path: PathBuf,
    /// Whether `path` is only a placeholder, so that the first save names the file after the level.
    is_path_provisional: bool,
    /// The folder that was opened as a pack, if one was.
    root: Option<PathBuf>,
    /// The index of this level among the file's levels.
    index: usize,
    pack_info: Option<Arc<PackInfo>>,
    /// The file's bytes when it was last read or written, or `None` if there is no file yet.
    on_disk: Option<Vec<u8>>,
    /// The level as it was last read or saved, or as it was handed to the editor if it has no file yet.
    saved: Arc<Level>,
    /// The RON text as it was opened. Every save starts from it, so an undone deletion gets its comments back.
    layout: Option<String>,
}

#[derive(Debug, PartialEq, Eq)]
pub enum SaveError {
    ChangedOnDisk,
    Failed(String),
}

fn failed(path: &Path, why: impl Display) -> SaveError {
    SaveError::Failed(format!("Cannot save {}: {why}", path.display()))
}

impl LevelFile {
    pub const UNTITLED: &str = "New level";

    /// Stands for a level that has no file yet. Its first save makes a new one in `folder`.
    pub fn unsaved(folder: &Path, saved: Arc<Level>) -> Self {
        let (root, index, pack_info, on_disk, layout) = Default::default();
        Self {
            path: unused_level_path(folder, &saved.name),
            is_path_provisional: true,
            root,
            index,
            pack_info,
            on_disk,
            saved,
            layout,
        }
    }

    /// Writes a new pack of this one level into `folder`.
    pub fn new_pack(folder: &Path, pack_info: PackInfo, level: &Level) -> Result<Self, SaveError> {
        let written = write_new_level(folder, &pack_info.pack.clone(), &pack_text(&[(pack_info, level.clone())]));
        let path = written.map_err(|error| failed(folder, error))?;
        Self::open(&path, 0).map_err(|error| failed(&path, error.summary()))
    }

    pub fn empty_room(name: &str) -> Arc<Level> {
        let mut plan = Plan::filled(13, 9, Tile::Floor);
        shapes::rectangle(Pos::new(0, 0), Pos::new(12, 8)).into_iter().for_each(|pos| plan.set(pos, Tile::Wall));
        plan.set(Pos::new(0, 4), Tile::Floor);
        Arc::new(Level { name: name.to_owned(), ..Level::unnamed(plan, Keys::NONE) })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Returns the path, or `None` until the user or a save has named the file.
    pub fn chosen_path(&self) -> Option<&Path> {
        (!self.is_path_provisional).then_some(&self.path)
    }

    /// The folder for new files: this file's own, or the one above if this file is among the received levels.
    pub fn folder(&self) -> &Path {
        if self.is_received() { parent(parent(&self.path)) } else { parent(&self.path) }
    }

    /// Whether the file came as a link. It is the sender's work, and is never written to.
    pub fn is_received(&self) -> bool {
        self.exists() && opening::is_received(&self.path)
    }

    pub fn index(&self) -> usize {
        self.index
    }

    pub fn exists(&self) -> bool {
        self.on_disk.is_some()
    }

    pub fn saved(&self) -> &Arc<Level> {
        &self.saved
    }

    /// If the file is a pack, returns the level's [`PackInfo`] and its number, counted from 1.
    pub fn place(&self) -> Option<(&PackInfo, usize)> {
        Some((self.pack_info.as_deref()?, self.index + 1))
    }

    /// Saves the level, but refuses to write over an outside change to the file unless `overwrite` is set.
    /// A received level is saved as a copy.
    pub fn save(&mut self, level: &Arc<Level>, overwrite: bool) -> Result<(), SaveError> {
        if self.is_received() {
            let folder = self.folder().to_owned();
            return self.save_copy(level, &folder);
        }
        // A pack is read again first, so that only this level is overwritten and changes to the others survive.
        if overwrite
            && let Ok(now) = self.reopened()
            && now.pack_info.is_some()
        {
            *self = now;
        }
        if self.is_path_provisional {
            self.path = self.new_path(&level.name);
        }
        let text = self.text(level).map_err(|error| failed(&self.path, error.summary()))?;
        self.write(&text, overwrite)?;
        self.note_saved(self.path.clone(), text, level);
        Ok(())
    }

    /// Saves to a new file in `folder`, which becomes this level's file.
    pub fn save_copy(&mut self, level: &Arc<Level>, folder: &Path) -> Result<(), SaveError> {
        let text = self.text(level).unwrap_or_else(|_| {
            (self.index, self.pack_info, self.layout) = Default::default();
            ron_text(level)
        });
        let path =
            write_new_level(folder, self.pack_info.as_ref().map_or(&level.name, |pack_info| &pack_info.pack), &text)
                .map_err(|error| SaveError::Failed(format!("Cannot save in {}: {error}", folder.display())))?;
        self.root = None;
        self.note_saved(path, text, level);
        Ok(())
    }

    /// Saves to a new file called `name`, which becomes this level's file. `name` is relative to [`Self::folder`].
    pub fn save_as(&mut self, level: &Arc<Level>, name: &str) -> Result<(), SaveError> {
        let mut path = self.folder().join(name.trim());
        if !is_called_ron(&path) {
            path.as_mut_os_string().push(".ron");
        }
        let text = self.text(level).map_err(|error| failed(&path, error.summary()))?;
        let written =
            path.parent().map_or(Ok(()), store::create_dir_all).and_then(|()| store::create_file(&path, &text));
        written.map_err(|error| {
            if store::exists(&path) { failed(&path, "it exists already") } else { failed(&path, error) }
        })?;
        self.root.take_if(|root| !path.starts_with(root));
        self.note_saved(path, text, level);
        Ok(())
    }

    /// Applies `edit` to this pack file, and opens the level that the editor should show next.
    pub fn edited_pack(&self, edit: &PackEdit) -> Result<Self, SaveError> {
        if self.is_received() {
            let mut copy = self.clone();
            copy.save(&self.saved, false)?;
            return copy.edited_pack(edit);
        }
        let explain = |error: Diagnostic| failed(&self.path, error.summary());
        let source = Source::decode(&self.path, self.on_disk.clone().unwrap_or_default()).map_err(explain)?;
        let (text, index) = edit_pack(&source, self.index, edit).map_err(explain)?;
        self.write(&text, false)?;
        Ok(Self { root: self.root.clone(), ..Self::open(&self.path, index).map_err(explain)? })
    }

    fn write(&self, text: &str, overwrite: bool) -> Result<(), SaveError> {
        if !overwrite && store::is_file(&self.path) {
            let now = Source::read_bytes(&self.path).map_err(|error| failed(&self.path, error.summary()))?;
            if self.on_disk.as_ref() != Some(&now) {
                return Err(SaveError::ChangedOnDisk);
            }
        }
        let written =
            store::create_dir_all(self.folder()).and_then(|()| store::write_atomically(&self.path, text.as_bytes()));
        written.map_err(|error| failed(&self.path, error))
    }

    fn note_saved(&mut self, path: PathBuf, text: String, level: &Arc<Level>) {
        (self.path, self.is_path_provisional) = (path, false);
        (self.on_disk, self.saved) = (Some(text.into_bytes()), level.clone());
    }

    /// The whole file, as a save would write it.
    pub fn text(&self, level: &Level) -> Result<String, Diagnostic> {
        match &self.layout {
            Some(text) => {
                rewrite(&Source::new(self.path.display().to_string(), text.clone(), Format::Ron), self.index, level)
            }
            None => Ok(ron_text(level)),
        }
    }
}

fn parent(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new(""))
}

fn no_level(path: &Path, index: usize) -> Diagnostic {
    Diagnostic::new(format!("{} has no level {}", path.display(), index + 1))
}
