//! Reorders the levels of a folder by renumbering their files, since a folder is played in the order of its file names.

use std::path::{Path, PathBuf};

use super::neighbours::at_the_end;
use super::{LevelFile, SaveError, failed};
use crate::format::{Diagnostic, unused_level_path};
use crate::store;

/// The files to rename in order to move a level, each with its new path.
#[derive(Clone, Debug, PartialEq)]
pub struct Renames {
    pub all: Vec<(PathBuf, PathBuf)>,
    /// Whether two files just swap their numbers. Otherwise every file in the folder is renumbered.
    pub is_swap: bool,
}

/// Splits a file's name into its leading digits and the rest.
fn numbered(file: &Path) -> (String, String) {
    let mut name = file.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let rest = name.split_off(name.bytes().take_while(u8::is_ascii_digit).count());
    (name, rest)
}

impl LevelFile {
    /// Returns an unused path for a new level. If the levels beside it are all numbered, it gets the next number.
    pub(super) fn new_path(&self, name: &str) -> PathBuf {
        let numbers: Option<Vec<u64>> = self.siblings().iter().map(|file| numbered(file).0.parse().ok()).collect();
        match numbers.into_iter().flatten().max() {
            Some(last) => unused_level_path(self.folder(), &format!("{} {name}", last.saturating_add(1))),
            None => unused_level_path(self.folder(), name),
        }
    }

    /// Works out the renames that put this file after the next one in its folder, or before the previous one.
    pub fn renames(&self, later: bool) -> Result<Renames, Diagnostic> {
        let mut files = self.siblings();
        let here = files
            .iter()
            .position(|file| *file == self.path && !self.is_received())
            .ok_or_else(|| Diagnostic::new("Save this level first."))?;
        let there = here.checked_add_signed(if later { 1 } else { -1 }).filter(|&there| there < files.len());
        let there = there.ok_or_else(|| at_the_end(later))?;
        let numbers: Vec<_> = files.iter().map(|file| numbered(file).0.parse::<u64>().ok()).collect();
        let is_its_own =
            |at: usize| numbers[at].is_some() && numbers.iter().filter(|&&it| it == numbers[at]).count() == 1;
        let is_swap = is_its_own(here) && is_its_own(there);
        let renamed = |file: &PathBuf, number: String| {
            let (old, rest) = numbered(file);
            (
                file.clone(),
                file.with_file_name([number.as_str(), if old.is_empty() { "-" } else { "" }, &rest].concat()),
            )
        };
        let all: Vec<_> = if is_swap {
            [(here, there), (there, here)].map(|(file, place)| renamed(&files[file], numbered(&files[place]).0)).into()
        } else {
            files.swap(here, there);
            files.iter().zip(1..).map(|(file, number): (_, u64)| renamed(file, number.to_string())).collect()
        };
        Ok(Renames { all: all.into_iter().filter(|(old, new)| old != new).collect(), is_swap })
    }

    /// Renames all the files or none. Each gets a temporary name first, since two may swap names.
    pub fn rename(&mut self, renames: &Renames) -> Result<(), SaveError> {
        let halfway = |old: &PathBuf| old.with_extension("moving.ron");
        let away = renames.all.iter().map(|(old, _)| (old.clone(), halfway(old)));
        let steps: Vec<_> = away.chain(renames.all.iter().map(|(old, new)| (halfway(old), new.clone()))).collect();
        for (done, (from, to)) in steps.iter().enumerate() {
            let is_taken = store::exists(to);
            if let Err(error) =
                if is_taken { Err(std::io::ErrorKind::AlreadyExists.into()) } else { store::rename(from, to) }
            {
                steps[..done].iter().rev().for_each(|(from, to)| _ = store::rename(to, from));
                return Err(failed(to, error));
            }
        }
        self.follow(renames);
        Ok(())
    }

    pub(super) fn follow(&mut self, renames: &Renames) {
        if let Some((_, new)) = renames.all.iter().find(|(old, _)| *old == self.path) {
            self.path.clone_from(new);
        }
    }
}
