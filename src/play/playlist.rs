//! Levels in their order of play: the campaign, a pack, a file or a single level.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use include_dir::{Dir, include_dir};

use crate::format::{Diagnostic, Format, Source, pack};
use crate::rules::Level;
use crate::save::{LevelId, Origin};

static CAMPAIGN: Dir = include_dir!("$CARGO_MANIFEST_DIR/levels");

/// Never empty.
#[derive(Clone, Debug)]
pub struct Playlist {
    pub origin: Origin,
    pub entries: Vec<Entry>,
}

#[derive(Clone, Debug)]
pub struct Entry {
    /// A broken file keeps its place, so that it can be mended while the game runs.
    pub level: Result<Arc<Level>, Diagnostic>,
    pub chapter: String,
    /// "Next level" passes it by.
    pub is_side_job: bool,
    /// Its file, if that can be read again, and which of that file's levels it is.
    pub file: Option<(PathBuf, usize)>,
}

impl Entry {
    pub fn file_name(&self) -> Option<String> {
        Some(self.file.as_ref()?.0.file_name()?.to_string_lossy().into_owned())
    }
}

impl Playlist {
    pub fn campaign() -> Self {
        let mut files: Vec<_> =
            CAMPAIGN.dirs().flat_map(|chapter| chapter.dirs().chain([chapter])).flat_map(Dir::files).collect();
        files.retain(|file| Format::of_path(file.path()) == Format::Ron);
        files.sort_by(|a, b| pack::order_of_play(a.path(), b.path()));
        let entries = files.iter().flat_map(|file| {
            let levels = levels_of(Source::decode(file.path(), file.contents().to_vec()));
            entries(levels, shelf(Path::new(""), file.path()), None)
        });
        Self { origin: Origin::Campaign, entries: entries.collect() }
    }

    /// A file or a pack; `-` is standard input. It fails only where there is nothing to watch for a mend.
    pub fn open(path: &Path) -> Result<Self, Diagnostic> {
        let mut all = Vec::new();
        for file in pack::files(path)? {
            let levels = levels_of(Source::open(&file));
            let can_be_watched = file.is_file() && file != Path::new("-");
            if file == path && !can_be_watched {
                levels.clone()?;
            }
            all.extend(entries(levels, shelf(path, &file), can_be_watched.then_some(&file)));
        }
        // Absolute, so that it is found again from another working folder.
        let origin = std::fs::canonicalize(path).ok().filter(|path| path.to_str().is_some() && all[0].file.is_some());
        Ok(Self { origin: origin.map_or(Origin::Loose, Origin::Path), entries: all })
    }

    pub fn single(origin: Origin, level: Arc<Level>) -> Self {
        Self {
            origin,
            entries: vec![Entry { level: Ok(level), chapter: String::new(), is_side_job: false, file: None }],
        }
    }

    /// The playlist that a saved level came from and its place there, or the level alone if it is there no more.
    pub fn around(origin: Origin, level: Arc<Level>, campaign: &Arc<Self>) -> (Arc<Self>, usize) {
        let list = match &origin {
            Origin::Campaign => Some(campaign.clone()),
            Origin::Path(path) => Self::open(path).ok().map(Arc::new),
            _ => return (Self::single(origin, level).into(), 0),
        };
        let found = list.and_then(|list| {
            // An edited level is still the one to go on with.
            let namesake =
                list.entries.iter().position(|entry| entry.level.as_ref().is_ok_and(|it| it.name == level.name));
            let only = (list.entries.len() == 1).then_some(0);
            list.position(LevelId::of(&level)).or(namesake).or(only).map(|index| (list, index))
        });
        found.unwrap_or_else(|| (Self::single(Origin::Loose, level).into(), 0))
    }

    /// Puts in the levels that the file of entry `index` holds now, and returns the one at that entry.
    pub fn reload(&mut self, index: usize, levels: Vec<Arc<Level>>) -> Result<Arc<Level>, Diagnostic> {
        let Entry { chapter, is_side_job, file: Some((file, case)), .. } = self.entries[index].clone() else {
            return self.entries[index].level.clone();
        };
        let gone = || Diagnostic::new(format!("{} has no level {} any more", file.display(), case + 1));
        let level = levels.get(case).cloned().ok_or_else(gone)?;
        let is_of_file = |entry: &&Entry| entry.file.as_ref().is_some_and(|(other, _)| *other == file);
        let old = index - case..index + self.entries[index..].iter().take_while(is_of_file).count();
        self.entries.splice(old, entries(Ok(levels), (chapter, is_side_job), Some(&file)));
        Ok(level)
    }

    pub fn position(&self, id: LevelId) -> Option<usize> {
        self.entries.iter().position(|entry| entry.level.as_ref().is_ok_and(|level| LevelId::of(level) == id))
    }

    pub fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.entries.iter().filter_map(|entry| entry.level.as_ref().err())
    }

    /// Runs of entries that share a chapter.
    pub fn chapters(&self) -> impl Iterator<Item = &[Entry]> {
        self.entries.chunk_by(|a, b| a.chapter == b.chapter)
    }

    /// The number of the chapter that holds an entry, from 1, and all its entries.
    pub fn chapter_of(&self, index: usize) -> (usize, Range<usize>) {
        let ranges = self.chapters().scan(0, |end, chapter| Some(std::mem::replace(end, *end + chapter.len())..*end));
        (1..).zip(ranges).find(|(_, range)| range.contains(&index)).unwrap_or_default()
    }

    /// Where "next level" leads. It passes side jobs by, unless the player has turned to them.
    pub fn after(&self, index: usize) -> Option<usize> {
        (index + 1..self.entries.len()).find(|&next| self.entries[index].is_side_job || !self.entries[next].is_side_job)
    }

    /// Whether an entry is the last on the main path of a chapter that another follows.
    pub fn ends_chapter(&self, index: usize) -> bool {
        let Entry { chapter, is_side_job, .. } = &self.entries[index];
        !is_side_job
            && !chapter.is_empty()
            && self.after(index).is_some_and(|next| self.entries[next].chapter != *chapter)
    }

    /// "Chapter 2" in the campaign, and elsewhere its title.
    pub fn chapter_name(&self, index: usize) -> String {
        match self.origin {
            Origin::Campaign => format!("Chapter {}", self.chapter_of(index).0),
            _ => self.entries[index].chapter.clone(),
        }
    }

    /// The line above a level's name.
    pub fn caption(&self, index: usize) -> String {
        if let Some(caption) = self.origin.caption() {
            return caption;
        }
        let Entry { chapter, is_side_job, .. } = &self.entries[index];
        if !chapter.is_empty() {
            let so_far = &self.entries[self.chapter_of(index).1.start..=index];
            let number = so_far.iter().filter(|entry| entry.is_side_job == *is_side_job).count();
            return format!(
                "{} · {} {number}",
                self.chapter_name(index),
                if *is_side_job { "side job" } else { "level" }
            );
        }
        match (&self.entries[..], self.entries[index].file_name()) {
            ([_], Some(name)) => name,
            ([_], None) => "Single level".into(),
            (all, _) => format!("Level {} of {}", index + 1, all.len()),
        }
    }
}

/// At least one level, or the first error.
pub(super) fn levels_of(source: Result<Source, Diagnostic>) -> Result<Vec<Arc<Level>>, Diagnostic> {
    let source = source?;
    let levels: Vec<_> = source.levels().map(|parsed| Ok(Arc::new(parsed?.level))).collect::<Result<_, _>>()?;
    if levels.is_empty() { Err(source.holds_no_levels()) } else { Ok(levels) }
}

/// The title of a file's chapter, and whether it is a side job there.
fn shelf(pack: &Path, file: &Path) -> (String, bool) {
    (pack::chapter_title(pack, file), pack::is_side_job(pack, file))
}

fn entries(
    levels: Result<Vec<Arc<Level>>, Diagnostic>,
    (chapter, is_side_job): (String, bool),
    file: Option<&PathBuf>,
) -> Vec<Entry> {
    let levels = levels.map_or_else(|error| vec![Err(error)], |levels| levels.into_iter().map(Ok).collect());
    let entry = |(index, level)| Entry {
        level,
        chapter: chapter.clone(),
        is_side_job,
        file: file.map(|file| (file.clone(), index)),
    };
    levels.into_iter().enumerate().map(entry).collect()
}
