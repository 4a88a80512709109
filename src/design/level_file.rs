//! The file behind a draft, and saving to it without losing anyone's work.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::shapes;
use crate::format::{
    Diagnostic, Format, Source, rewrite, ron_text, unused_level_path, write_atomically, write_new_level,
};
use crate::rules::{Keys, Level, Plan, Pos, Tile};

#[derive(Clone)]
pub struct LevelFile {
    path: PathBuf,
    /// The file as last read or written. `None` until there is one.
    on_disk: Option<Vec<u8>>,
    /// The level as it was then, or as it was handed to the editor.
    saved: Arc<Level>,
}

#[derive(Debug, PartialEq, Eq)]
pub enum SaveError {
    ChangedOnDisk,
    Failed(String),
}

impl LevelFile {
    /// Opens a RON file, or an empty room if there is no such file yet. The level at `index` of a
    /// contest file is opened as a copy, since that format has no place for a name or comments.
    pub fn open(path: &Path, index: usize) -> Result<Self, Diagnostic> {
        let folder = path.parent().unwrap_or(Path::new(""));
        if path.symlink_metadata().is_err() && path != Path::new("-") {
            let is_ron = Format::of_path(path) == Format::Ron;
            let name = if is_ron { path.file_stem() } else { path.file_name() }.unwrap_or_default().to_string_lossy();
            let blank = Self::unsaved(folder, Self::empty_room(&name));
            return Ok(if is_ron { Self { path: path.to_owned(), ..blank } } else { blank });
        }
        let on_disk = (Format::of_path(path) == Format::Ron).then(|| Source::read_bytes(path)).transpose()?;
        let source = on_disk.clone().map_or_else(|| Source::open(path), |bytes| Source::decode(path, bytes))?;
        let levels: Vec<_> = source.levels().collect::<Result<_, _>>()?;
        let missing = || Diagnostic::new(format!("{} has no level {}", source.name, index + 1));
        let saved = Arc::new(levels.into_iter().nth(index).ok_or_else(missing)?.level);
        Ok(if on_disk.is_some() {
            Self { path: path.to_owned(), on_disk, saved }
        } else {
            Self::unsaved(folder, saved)
        })
    }

    /// A level whose first save makes a new file in `folder`.
    pub fn unsaved(folder: &Path, level: Arc<Level>) -> Self {
        Self { path: unused_level_path(folder, &level.name), on_disk: None, saved: level }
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

    pub fn exists(&self) -> bool {
        self.on_disk.is_some()
    }

    pub fn saved(&self) -> &Arc<Level> {
        &self.saved
    }

    /// Refuses to write over another's change, unless told to `overwrite`.
    pub fn save(&mut self, level: &Arc<Level>, overwrite: bool) -> Result<(), SaveError> {
        let failed =
            |why: &dyn std::fmt::Display| SaveError::Failed(format!("Cannot save {}: {why}", self.path.display()));
        if !overwrite && self.path.is_file() {
            let now = Source::read_bytes(&self.path).map_err(|error| failed(&error.summary()))?;
            if self.on_disk.as_ref() != Some(&now) {
                return Err(SaveError::ChangedOnDisk);
            }
        }
        let text = self.text(level).map_err(|error| failed(&error.summary()))?;
        let folder = self.path.parent().unwrap_or(Path::new(""));
        let written = std::fs::create_dir_all(folder).and_then(|()| write_atomically(&self.path, text.as_bytes()));
        written.map_err(|error| failed(&error))?;
        (self.on_disk, self.saved) = (Some(text.into_bytes()), level.clone());
        Ok(())
    }

    /// Saves to a new file in `folder`, which is this one from then on.
    pub fn save_copy(&mut self, level: &Arc<Level>, folder: &Path) -> Result<(), SaveError> {
        let text = self.text(level).unwrap_or_else(|_| ron_text(level));
        self.path = write_new_level(folder, &level.name, &text)
            .map_err(|error| SaveError::Failed(format!("Cannot save in {}: {error}", folder.display())))?;
        (self.on_disk, self.saved) = (Some(text.into_bytes()), level.clone());
        Ok(())
    }

    fn text(&self, level: &Level) -> Result<String, Diagnostic> {
        match &self.on_disk {
            Some(bytes) => rewrite(&Source::decode(&self.path, bytes.clone())?, level),
            None => Ok(ron_text(level)),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    const TEXT: &str = "// Mine.\r\n(map: [\r\n  \"..\", // top\r\n])\r\n";

    fn opened(folder: &Path) -> (LevelFile, Arc<Level>) {
        fs::write(folder.join("a.ron"), TEXT).unwrap();
        let file = LevelFile::open(&folder.join("a.ron"), 0).unwrap();
        let mut edited = file.saved().clone();
        Arc::make_mut(&mut edited).plan.set(Pos::new(1, 0), Tile::Document);
        (file, edited)
    }

    #[test]
    fn a_save_keeps_comments_and_layout() {
        let folder = tempfile::tempdir().unwrap();
        let (mut file, edited) = opened(folder.path());
        assert_eq!([file.save(&edited, false), file.save(&edited, false)], [Ok(()), Ok(())]);
        assert_eq!(fs::read_to_string(file.path()).unwrap(), TEXT.replace("..", ".$"));
    }

    #[test]
    fn a_change_on_disk_is_not_overwritten_and_a_copy_keeps_both() {
        let folder = tempfile::tempdir().unwrap();
        let (mut file, edited) = opened(folder.path());
        fs::write(file.path(), "theirs").unwrap();
        assert_eq!(file.save(&edited, false), Err(SaveError::ChangedOnDisk));
        file.save_copy(&edited, folder.path()).unwrap();
        assert_eq!(fs::read_to_string(folder.path().join("a.ron")).unwrap(), "theirs");
        assert_eq!(fs::read_to_string(folder.path().join("a-2.ron")).unwrap(), TEXT.replace("..", ".$"));
    }

    #[test]
    fn a_file_that_appears_before_the_first_save_is_not_overwritten() {
        let folder = tempfile::tempdir().unwrap();
        let mut file = LevelFile::open(&folder.path().join("new.ron"), 0).unwrap();
        assert!(!file.path().exists());
        fs::write(file.path(), "theirs").unwrap();
        assert_eq!(file.save(&file.saved().clone(), false), Err(SaveError::ChangedOnDisk));
    }

    #[test]
    fn a_failed_save_says_why_and_leaves_the_file() {
        let folder = tempfile::tempdir().unwrap();
        let (mut file, edited) = opened(folder.path());
        let mut permissions = fs::metadata(file.path()).unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(file.path(), permissions).unwrap();
        assert!(matches!(file.save(&edited, false), Err(SaveError::Failed(why)) if why.contains("read-only")));
        assert_eq!(fs::read_to_string(file.path()).unwrap(), TEXT);
    }

    #[test]
    fn a_contest_level_is_saved_beside_its_file() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("k.txt"), "2\n1 1\n.\n0\n1 1\n$\n0\n").unwrap();
        let file = LevelFile::open(&folder.path().join("k.txt"), 1).unwrap();
        assert_eq!((file.path(), file.saved().plan.documents()), (&*folder.path().join("k-2.ron"), 1));
    }
}
