//! The ways to rearrange a pack: moving, copying, adding, deleting and sorting its levels and chapters.

use std::sync::Arc;

use crate::format::Diagnostic;
use crate::format::outline::{Chapter, Outline, Sheet};
use crate::rules::Level;

/// A chapter, or one of its levels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Spot {
    pub chapter: usize,
    /// The level's index within the chapter, or `None` for the chapter itself.
    pub level: Option<usize>,
}

/// A change to what is at some spot.
#[derive(Clone, Debug, PartialEq)]
pub enum Arrangement {
    /// Puts it where another is. A level that is put on a chapter becomes its first.
    MoveTo(Spot),
    Nudge {
        later: bool,
    },
    Copy,
    Delete,
    AddLevel(Arc<Level>),
    AddChapter(Arc<Level>),
    /// Makes a level of the main path a side job, or the reverse.
    SwitchPath,
    /// Sorts the chapter's main path, and its side jobs, by these ranks: one for each of its levels.
    Sort(Vec<u64>),
}

impl Spot {
    pub fn of_level(chapter: usize, level: usize) -> Self {
        Self { chapter, level: Some(level) }
    }

    /// Lists every spot of a pack in order.
    pub fn all(pack: &Outline) -> impl Iterator<Item = Self> {
        pack.chapters.iter().enumerate().flat_map(|(chapter, Chapter { sheets, .. })| {
            [None].into_iter().chain((0..sheets.len()).map(Some)).map(move |level| Self { chapter, level })
        })
    }

    /// Returns the spot of the level that has this index in order of play, or else of the first chapter.
    pub fn of_index(pack: &Outline, index: usize) -> Self {
        Self::all(pack).filter(|spot| spot.level.is_some()).nth(index).unwrap_or_default()
    }

    /// Returns the index in order of play of this level, or of the first level from this chapter on.
    pub fn index(self, pack: &Outline) -> usize {
        (pack.levels_before(self.chapter) + self.level.unwrap_or(0)).min(pack.sheets().count() - 1)
    }

    /// Returns the nearest spot that the pack has.
    pub fn within(self, pack: &Outline) -> Self {
        let chapter = self.chapter.min(pack.chapters.len() - 1);
        let last = pack.chapters[chapter].sheets.len().checked_sub(1);
        Self { chapter, level: self.level.min(last) }
    }
}

impl Arrangement {
    /// Makes the change at `spot`, and returns the spot that the designer will want to look at next.
    pub(super) fn apply(self, pack: &mut Outline, spot: Spot) -> Result<Spot, Diagnostic> {
        let arrangement = if let Self::MoveTo(to) = self { Self::MoveTo(to.within(pack)) } else { self };
        let chapters = &mut pack.chapters;
        let of_chapter = |chapter| Spot { chapter, level: None };
        let next = match (arrangement, spot.level) {
            (Self::MoveTo(to), Some(level)) => move_level(chapters, spot.chapter, level, to),
            (Self::MoveTo(to), None) => {
                let chapter = chapters.remove(spot.chapter);
                chapters.insert(to.chapter, chapter);
                of_chapter(to.chapter)
            }
            (Self::Nudge { later }, Some(level)) => nudge_level(chapters, spot.chapter, level, later)?,
            (Self::Nudge { later }, None) => {
                let other = beside(spot.chapter, later, chapters.len()).ok_or_else(|| at_the_end("chapter", later))?;
                chapters.swap(spot.chapter, other);
                of_chapter(other)
            }
            (Self::Copy, Some(level)) => {
                let mut copy = chapters[spot.chapter].sheets[level].clone();
                copy.change(Level { name: copy_of(&copy.level.name), ..Level::clone(&copy.level) })?;
                put(chapters, Spot::of_level(spot.chapter, level + 1), copy)
            }
            (Self::Copy, None) => {
                let mut copy = chapters[spot.chapter].clone();
                copy.name = copy_of(&copy.name);
                chapters.insert(spot.chapter + 1, copy);
                of_chapter(spot.chapter + 1)
            }
            (Self::Delete, Some(level)) => {
                chapters[spot.chapter].sheets.remove(level);
                spot
            }
            (Self::Delete, None) => {
                chapters.remove(spot.chapter);
                spot
            }
            (Self::AddLevel(new), level) => {
                let mut sheet = Sheet::new(new);
                sheet.is_side_job = level.is_some_and(|level| chapters[spot.chapter].sheets[level].is_side_job);
                put(chapters, Spot::of_level(spot.chapter, level.map_or(0, |level| level + 1)), sheet)
            }
            (Self::AddChapter(first), _) => {
                chapters.insert(spot.chapter + 1, Chapter::new("New chapter", Sheet::new(first)));
                of_chapter(spot.chapter + 1)
            }
            (Self::SwitchPath, Some(level)) => {
                let mut sheet = chapters[spot.chapter].sheets.remove(level);
                sheet.is_side_job ^= true;
                put(chapters, spot, sheet)
            }
            (Self::SwitchPath, None) => return Err(Diagnostic::new("only a level can be a side job")),
            (Self::Sort(ranks), _) => {
                let mut ranked = Vec::from_iter(chapters[spot.chapter].sheets.drain(..).zip(ranks));
                ranked.sort_by_key(|(sheet, rank)| (sheet.is_side_job, *rank));
                chapters[spot.chapter].sheets.extend(ranked.into_iter().map(|(sheet, _)| sheet));
                of_chapter(spot.chapter)
            }
        };
        if pack.sheets().next().is_none() {
            return Err(Diagnostic::new("a pack needs at least one level"));
        }
        Ok(next.within(pack))
    }
}

fn copy_of(name: &str) -> String {
    if name.is_empty() { String::new() } else { format!("{name} (copy)") }
}

fn beside(index: usize, later: bool, count: usize) -> Option<usize> {
    index.checked_add_signed(if later { 1 } else { -1 }).filter(|&other| other < count)
}

fn at_the_end(noun: &str, later: bool) -> Diagnostic {
    Diagnostic::new(format!("this is the {} {noun} already", if later { "last" } else { "first" }))
}

/// Inserts a level as near to `spot` as it can be, since side jobs come after the main path.
fn put(chapters: &mut [Chapter], spot: Spot, sheet: Sheet) -> Spot {
    let sheets = &mut chapters[spot.chapter].sheets;
    let (wanted, main) = (spot.level.unwrap_or(0), sheets.partition_point(|other| !other.is_side_job));
    let level = if sheet.is_side_job { wanted.clamp(main, sheets.len()) } else { wanted.min(main) };
    sheets.insert(level, sheet);
    Spot::of_level(spot.chapter, level)
}

fn move_level(chapters: &mut [Chapter], chapter: usize, level: usize, to: Spot) -> Spot {
    let is_side_job = to.level.is_some_and(|level| chapters[to.chapter].sheets[level].is_side_job);
    let mut sheet = chapters[chapter].sheets.remove(level);
    sheet.is_side_job = is_side_job;
    put(chapters, to, sheet)
}

/// Moves a level past its neighbour on the same path, or from the end of that path into the next chapter.
fn nudge_level(chapters: &mut [Chapter], chapter: usize, level: usize, later: bool) -> Result<Spot, Diagnostic> {
    let sheets = &chapters[chapter].sheets;
    let to = match beside(level, later, sheets.len()).filter(|&it| sheets[it].is_side_job == sheets[level].is_side_job)
    {
        Some(other) => Spot::of_level(chapter, other),
        None => {
            let other = beside(chapter, later, chapters.len()).ok_or_else(|| at_the_end("level", later))?;
            Spot::of_level(other, if later { 0 } else { usize::MAX })
        }
    };
    let sheet = chapters[chapter].sheets.remove(level);
    Ok(put(chapters, to, sheet))
}
