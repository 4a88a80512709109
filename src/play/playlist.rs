//! A playlist is a list of levels to play one after another: the campaign, a pack, a file or a single level.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use include_dir::{Dir, include_dir};

use crate::editing::LevelFile;
use crate::format::pack::{self, ChapterTitle, PackInfo, WITHIN};
use crate::format::{Diagnostic, Format, ParsedLevel, Source, Story, abridged, follow_level};
use crate::rules::Level;
use crate::save::{Bookmark, LevelId, Origin, Saves};
use crate::store;

static CAMPAIGN: Dir = include_dir!("$CARGO_MANIFEST_DIR/levels");

/// The size in bytes of the largest file that [`Playlist::strays`] opens. A larger one would hold up the level select.
const LARGEST_STRAY: u64 = 1 << 20;

/// A list of levels, which always has at least one entry.
#[derive(Clone, Debug)]
pub struct Playlist {
    pub origin: Origin,
    pub entries: Vec<Entry>,
    /// The file or folder that was opened. The path of every entry's file begins with it.
    pub root: PathBuf,
}

/// The levels of one file, at least one, each with its [`PackInfo`] if the file is a pack; or the file's first error.
pub type Contents = Result<Vec<(Arc<Level>, Option<Arc<PackInfo>>)>, Diagnostic>;

#[derive(Clone, Debug)]
pub struct Entry {
    /// The level, or its file's error. A broken file keeps its place, so that it can be fixed while the game runs.
    pub level: Result<Arc<Level>, Diagnostic>,
    pub chapter: ChapterTitle,
    pub story: Arc<Story>,
    /// Whether the level is optional, so that "Next level" skips it.
    pub is_side_job: bool,
    /// The level's file and its index in that file, if the file can be read again.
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
        files.retain(|file| pack::is_level(file.path()));
        files.sort_by(|a, b| pack::order_of_play(a.path(), b.path()));
        let entries = files.iter().flat_map(|file| {
            let levels = levels_of(Source::decode(file.path(), file.contents().to_vec()));
            let built_in = |path: &Path| Ok(CAMPAIGN.get_file(path).map(|file| file.contents().to_vec()));
            let story = pack::chapter_folder(Path::new(""), file.path()).map(|folder| Story::read(folder, built_in));
            entries(levels, Path::new(""), file.path(), shown(story), false)
        });
        Self { origin: Origin::Campaign, entries: entries.collect(), root: PathBuf::new() }
    }

    /// Opens a file or a pack; `-` is standard input. A broken file becomes an entry that holds its error, so that
    /// it can be fixed while the game runs. Opening fails only if there is no file to watch for such a fix.
    pub fn open(path: &Path) -> Result<Self, Diagnostic> {
        let mut all = Vec::new();
        for file in pack::files(path)? {
            let levels = levels_of(Source::open(&file));
            let can_be_watched = store::is_file(&file) && file != Path::new("-");
            if file == path && !can_be_watched {
                levels.clone()?;
            }
            all.extend(entries(levels, path, &file, story_beside(path, &file), can_be_watched));
        }
        // The path is made absolute, so that it is found again from another working folder.
        let origin = store::canonicalize(path).ok().filter(|path| path.to_str().is_some() && all[0].file.is_some());
        Ok(Self { origin: origin.map_or(Origin::Loose, Origin::Path), entries: all, root: path.into() })
    }

    /// Returns the files in a folder that are not in its pack: playlists of those that hold levels, and the rest.
    pub fn strays(folder: &Path) -> (Vec<Self>, Vec<PathBuf>) {
        let (mut lists, mut rest) = (Vec::new(), Vec::new());
        for file in pack::other_files(folder) {
            let is_small = store::stamp(&file).is_some_and(|(size, _)| size <= LARGEST_STRAY);
            // Any single word parses as a bare plan, so a file counts as a level only if it has a document.
            let has_documents = |entry: &Entry| entry.level.as_ref().is_ok_and(|level| level.plan.documents() > 0);
            match is_small
                .then(|| Self::open(&file).ok())
                .flatten()
                .filter(|list| list.entries.iter().any(has_documents))
            {
                Some(list) => lists.push(list),
                None => rest.push(file),
            }
        }
        (lists, rest)
    }

    /// Returns a published pack, which takes the place of the campaign.
    pub fn published(text: String) -> Self {
        Self { origin: Origin::Campaign, ..Self::loose(Source::new("the published pack", text, Format::Ron)) }
    }

    /// Returns a playlist of the levels in `source`, with no file behind them.
    pub fn loose(source: Source) -> Self {
        let entries = entries(levels_of(Ok(source)), Path::new(""), Path::new(""), Arc::default(), false);
        Self { origin: Origin::Loose, entries, root: PathBuf::new() }
    }

    pub fn single(origin: Origin, level: Arc<Level>) -> Self {
        Self {
            origin,
            entries: vec![Entry {
                level: Ok(level),
                chapter: ChapterTitle::default(),
                story: Arc::default(),
                is_side_job: false,
                file: None,
            }],
            root: PathBuf::new(),
        }
    }

    /// Returns the playlist that a saved level came from and its index there, or the level alone if it has gone.
    pub fn locate_saved_level(origin: Origin, level: Arc<Level>, campaign: &Arc<Self>) -> (Arc<Self>, usize) {
        let list = match &origin {
            Origin::Campaign => Some(campaign.clone()),
            Origin::Path(path) => Self::open(path).ok().map(Arc::new),
            _ => return (Self::single(origin, level).into(), 0),
        };
        let found = list.and_then(|list| {
            // If the level's plan has been edited, it is found by its name, or as the playlist's only level.
            let namesake =
                list.entries.iter().position(|entry| entry.level.as_ref().is_ok_and(|it| it.name == level.name));
            let only = (list.entries.len() == 1).then_some(0);
            list.position(&level, 0).or(namesake).or(only).map(|index| (list, index))
        });
        found.unwrap_or_else(|| (Self::single(Origin::Loose, level).into(), 0))
    }

    /// Returns what Continue opens; call it on the campaign. An earlier release could bookmark a daily heist. If that
    /// heist has no unfinished run, Continue opens the first main level that has no record instead.
    pub fn place_to_continue(&self, saves: &Saves) -> Option<Bookmark> {
        let bookmark = saves.bookmark()?;
        if !matches!(bookmark.origin, Origin::Daily { .. }) || saves.run(&bookmark.level).is_some() {
            return Some(bookmark);
        }
        let mut main = self.entries.iter().filter(|it| !it.is_side_job).filter_map(|it| it.level.clone().ok());
        let level = main.find(|level| saves.record(LevelId::of(level)).is_none())?;
        Some(Bookmark { origin: Origin::Campaign, level })
    }

    /// Replaces the entries from the file of entry `index` with `contents`. Returns that entry's new index and level.
    pub fn reload(&mut self, index: usize, contents: Contents) -> Result<(usize, Arc<Level>), Diagnostic> {
        let levels = contents?;
        let Entry { file: Some((file, case)), .. } = self.entries[index].clone() else {
            return Ok((index, self.entries[index].level.clone()?));
        };
        let gone = || Diagnostic::new(format!("{} has no level {} any more", file.display(), case + 1));
        let earlier = self.levels_in_file_of(index);
        let now = Vec::from_iter(levels.iter().map(|(level, _)| &**level));
        // If the level cannot be identified, its old index is used. That is safe, as playing never writes the file.
        let now = follow_level(&earlier, case, &now).unwrap_or(case);
        let (level, _) = levels.get(now).cloned().ok_or_else(gone)?;
        let old = self.file_range(index);
        self.entries.splice(old, entries(Ok(levels), &self.root, &file, story_beside(&self.root, &file), true));
        let index = index - case + now;
        let (story, chapter) = (self.entries[index].story.clone(), self.chapter_of(index).1);
        self.entries[chapter].iter_mut().for_each(|entry| entry.story = story.clone());
        Ok((index, level))
    }

    /// The indexes of the entries that come from the same file as entry `index`.
    fn file_range(&self, index: usize) -> Range<usize> {
        let Some((file, case)) = &self.entries[index].file else { return index..index + 1 };
        let is_of_file = |entry: &&Entry| entry.file.as_ref().is_some_and(|(other, _)| other == file);
        index - case..index + self.entries[index..].iter().take_while(is_of_file).count()
    }

    /// The levels from the same file as entry `index`. There are none if that file is broken.
    fn levels_in_file_of(&self, index: usize) -> Vec<&Level> {
        self.entries[self.file_range(index)].iter().filter_map(|entry| entry.level.as_deref().ok()).collect()
    }

    /// Finds the entry with this plan and these keys. Among several, it prefers this name, then the nearest to `near`.
    pub fn position(&self, level: &Level, near: usize) -> Option<usize> {
        let levels =
            self.entries.iter().enumerate().filter_map(|(index, entry)| Some((index, entry.level.as_ref().ok()?)));
        let alike = levels.filter(|(_, other)| other.plan == level.plan && other.keys == level.keys);
        alike.min_by_key(|(index, other)| (other.name != level.name, index.abs_diff(near))).map(|(index, _)| index)
    }

    /// Opens an entry's file for the editor. Returns `None` if the entry has no file.
    pub fn open_to_edit(&self, index: usize) -> Option<Result<LevelFile, Diagnostic>> {
        let (file, case) = self.entries[index].file.as_ref()?;
        let opened = match &self.levels_in_file_of(index)[..] {
            [] | [_] => LevelFile::open(file, *case),
            earlier => LevelFile::open_again(file, earlier, *case),
        };
        Some(opened.map(|file| file.within(&self.root)))
    }

    pub fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.entries.iter().filter_map(|entry| entry.level.as_ref().err())
    }

    /// Splits the entries into chapters.
    pub fn chapters(&self) -> impl Iterator<Item = &[Entry]> {
        self.entries.chunk_by(|a, b| a.chapter == b.chapter)
    }

    /// Returns the number of an entry's chapter, counted from 1, and the indexes of that chapter's entries.
    pub fn chapter_of(&self, index: usize) -> (usize, Range<usize>) {
        let ranges = self.chapters().scan(0, |end, chapter| Some(std::mem::replace(end, *end + chapter.len())..*end));
        (1..).zip(ranges).find(|(_, range)| range.contains(&index)).unwrap_or_default()
    }

    /// Returns the entry that "Next level" leads to. It skips side jobs, unless entry `index` is one itself.
    pub fn after(&self, index: usize) -> Option<usize> {
        (index + 1..self.entries.len()).find(|&next| self.entries[index].is_side_job || !self.entries[next].is_side_job)
    }

    /// Returns where Continue leads after this entry: the next that is begun or has no record, or else simply the next.
    pub fn next_unfinished(&self, index: usize, saves: &Saves) -> Option<usize> {
        let is_unfinished = |&next: &usize| {
            let id = self.entries[next].level.as_deref().map(LevelId::of);
            id.is_ok_and(|id| saves.history(id).is_some() || saves.record(id).is_none())
        };
        std::iter::successors(self.after(index), |&next| self.after(next)).find(is_unfinished).or(self.after(index))
    }

    /// Whether an entry is the last on the main path of a chapter that another follows.
    pub fn ends_chapter(&self, index: usize) -> bool {
        let Entry { chapter, is_side_job, .. } = &self.entries[index];
        !is_side_job
            && !chapter.is_empty()
            && self.after(index).is_some_and(|next| self.entries[next].chapter != *chapter)
    }

    /// Whether an entry is the first of its chapter.
    pub fn opens_chapter(&self, index: usize) -> bool {
        index.checked_sub(1).is_none_or(|before| self.entries[before].chapter != self.entries[index].chapter)
    }

    /// The folder that holds the story of an entry's chapter, if the list is a folder.
    pub fn story_folder(&self, index: usize) -> Option<&Path> {
        pack::chapter_folder(&self.root, &self.entries[index].file.as_ref()?.0)
    }

    /// Names the chapter of an entry: "Chapter 2" in the campaign, and the chapter's title elsewhere.
    pub fn chapter_name(&self, index: usize) -> String {
        let chapter = &self.entries[index].chapter;
        match self.origin {
            Origin::Campaign => format!("Chapter {}", self.chapter_of(index).0),
            _ => match chapter.outer() {
                Some(pack) => format!("{}{WITHIN}{}", abridged(&pack, 20), abridged(&chapter.name, 30)),
                None => abridged(&chapter.name, 50),
            },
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
        match self.entries.len() {
            1 => String::new(),
            count => format!("Level {} of {count}", index + 1),
        }
    }
}

pub(super) fn levels_of(source: Result<Source, Diagnostic>) -> Contents {
    let source = source?;
    let with_pack_info = |parsed: ParsedLevel| {
        let pack_info = parsed.pack_info.clone();
        (Arc::new(parsed.credited()), pack_info)
    };
    let levels: Vec<_> = source.levels().map(|parsed| parsed.map(with_pack_info)).collect::<Result<_, _>>()?;
    if levels.is_empty() { Err(source.holds_no_levels()) } else { Ok(levels) }
}

fn story_beside(root: &Path, file: &Path) -> Arc<Story> {
    shown(pack::chapter_folder(root, file).map(Story::of_folder))
}

/// A text that cannot be read does not stop play. Its error stands in its place, where the designer will see it.
fn shown(story: Option<Result<Story, Diagnostic>>) -> Arc<Story> {
    let in_its_place = |error: Diagnostic| Story { opening: error.summary(), closing: error.summary() };
    Arc::new(story.transpose().map_or_else(in_its_place, Option::unwrap_or_default))
}

/// Makes the entries of one file. `of_folder` is the story of its folder, which a pack file has no use for.
fn entries(contents: Contents, root: &Path, file: &Path, of_folder: Arc<Story>, can_be_watched: bool) -> Vec<Entry> {
    let levels = contents.map_or_else(
        |error| vec![(Err(error), None)],
        |levels| levels.into_iter().map(|(level, pack_info)| (Ok(level), pack_info)).collect(),
    );
    let entry = |(index, (level, pack_info)): (_, (_, Option<Arc<PackInfo>>))| {
        let (chapter, is_side_job) = pack::place(root, file, pack_info.as_deref());
        let story = pack_info.map_or_else(|| of_folder.clone(), |own| own.story.clone());
        Entry { level, chapter, story, is_side_job, file: can_be_watched.then(|| (file.to_owned(), index)) }
    };
    levels.into_iter().enumerate().map(entry).collect()
}
