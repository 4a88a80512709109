//! A whole pack being edited. Each change is saved at once, and undo brings back the very files that were there before.

mod arrange;

#[cfg(test)]
mod tests;

use std::io;
use std::path::{Path, PathBuf};

pub use self::arrange::{Arrangement, Spot};
use crate::format::Diagnostic;
use crate::format::outline::{Files, Outline};
use crate::store;

#[derive(Clone)]
pub struct PackDraft {
    path: PathBuf,
    now: Version,
    undo: Vec<Version>,
    redo: Vec<Version>,
}

#[derive(Clone)]
struct Version {
    outline: Outline,
    files: Files,
    /// The spot that the designer was looking at.
    spot: Spot,
}

impl PackDraft {
    /// Opens a pack file or a folder.
    pub fn open(path: &Path) -> Result<Self, Diagnostic> {
        let (outline, files) = Outline::read(path)?;
        Ok(Self {
            path: path.into(),
            now: Version { outline, files, spot: Spot::default() },
            undo: Vec::new(),
            redo: Vec::new(),
        })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn outline(&self) -> &Outline {
        &self.now.outline
    }

    pub fn spot(&self) -> Spot {
        self.now.spot
    }

    pub fn look_at(&mut self, spot: Spot) {
        self.now.spot = spot.within(&self.now.outline);
    }

    /// Takes in whatever else has changed the pack's files, as a step that can be undone. Returns whether anything has.
    pub fn catch_up(&mut self) -> Result<bool, Diagnostic> {
        let (outline, files) = Outline::read(&self.path)?;
        // The texts of a chapter that has lost its last level are in no outline that is read, so they are looked at apart.
        let is_as_written = |(path, bytes): (&PathBuf, &std::sync::Arc<[u8]>)| {
            files.get(path).map_or_else(|| store::read(path).is_ok_and(|now| *now == **bytes), |now| now == bytes)
        };
        let has_changed =
            !self.now.files.iter().all(is_as_written) || files.keys().any(|it| !self.now.files.contains_key(it));
        if has_changed {
            let spot = self.now.spot.within(&outline);
            self.move_on_to(Version { outline, files, spot });
        }
        Ok(has_changed)
    }

    pub fn arrange(&mut self, arrangement: Arrangement) -> Result<(), Diagnostic> {
        self.change(|outline, spot| arrangement.apply(outline, spot))
    }

    /// Makes a change at the present spot, and saves it. The change returns the spot to look at next.
    pub fn change(
        &mut self,
        change: impl FnOnce(&mut Outline, Spot) -> Result<Spot, Diagnostic>,
    ) -> Result<(), Diagnostic> {
        self.refuse_if_changed()?;
        let mut outline = self.now.outline.clone();
        let spot = change(&mut outline, self.now.spot)?;
        if outline != self.now.outline {
            let files = outline.files(&self.path, &self.now.files)?;
            self.write(&files)?;
            self.move_on_to(Version { outline, files, spot });
        }
        Ok(())
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    /// Undoes the last change or, if `is_redo`, makes again the last that was undone.
    pub fn go_back(&mut self, is_redo: bool) -> Result<(), Diagnostic> {
        self.refuse_if_changed()?;
        let Some(other) = if is_redo { &self.redo } else { &self.undo }.last().cloned() else { return Ok(()) };
        self.write(&other.files)?;
        let (from, to) = if is_redo { (&mut self.redo, &mut self.undo) } else { (&mut self.undo, &mut self.redo) };
        from.pop();
        to.push(std::mem::replace(&mut self.now, other));
        Ok(())
    }

    fn move_on_to(&mut self, new: Version) {
        self.undo.push(std::mem::replace(&mut self.now, new));
        self.redo.clear();
    }

    /// A change that was chosen on an old picture of the pack might hit the wrong level.
    fn refuse_if_changed(&mut self) -> Result<(), Diagnostic> {
        match self.catch_up()? {
            true => Err(Diagnostic::new("something else has changed the pack, and this is its new version; try again")),
            false => Ok(()),
        }
    }

    /// Replaces the pack's files with `new`, or else leaves them as they are.
    fn write(&self, new: &Files) -> Result<(), Diagnostic> {
        replace(&self.now.files, new, &self.path).map_err(|error| {
            let there = new.iter().filter(|&(path, bytes)| store::read(path).is_ok_and(|now| *now == **bytes));
            _ = replace(
                &there.map(|(path, bytes)| (path.clone(), bytes.clone())).collect(),
                &self.now.files,
                &self.path,
            );
            Diagnostic::new(format!("cannot save {}: {error}", self.path.display()))
        })
    }
}

/// Writes the files that are new, then those that differ, and only then removes the rest, so that a crash loses no level.
fn replace(old: &Files, new: &Files, root: &Path) -> io::Result<()> {
    let mut changed = Vec::from_iter(new.iter().filter(|&(path, bytes)| old.get(path) != Some(bytes)));
    changed.sort_by_key(|(path, _)| old.contains_key(*path));
    for (path, bytes) in changed {
        path.parent().map_or(Ok(()), store::create_dir_all)?;
        store::write_atomically(path, bytes)?;
    }
    // Where a system ignores the case of letters, an old name may be that of a file which has just been written.
    let kept: std::collections::BTreeSet<_> = new.keys().filter_map(|path| store::canonicalize(path).ok()).collect();
    for path in old.keys().filter(|path| !new.contains_key(*path)) {
        if store::canonicalize(path).is_ok_and(|real| !kept.contains(&real)) {
            store::remove_file(path)?;
        }
        path.ancestors().skip(1).take_while(|folder| *folder != root).for_each(store::remove_if_empty);
    }
    Ok(())
}
