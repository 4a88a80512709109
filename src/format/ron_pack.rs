//! Reads a pack that is one RON file.

use std::sync::Arc;

use ron::error::SpannedError;
use ron::value::RawValue;
use serde::Deserialize;

use super::pack::PackInfo;
use super::ron_errors::{PACK_EXAMPLE, syntax_error};
use super::ron_level::{Fields, checked, raw};
use super::{Diagnostic, ParsedLevel, Source, Story, numbered_name};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Pack {
    #[serde(default)]
    name: String,
    #[serde(default)]
    author: String,
    chapters: Vec<Chapter>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Chapter {
    #[serde(default)]
    name: String,
    #[serde(default)]
    opening: String,
    #[serde(default)]
    closing: String,
    #[serde(default)]
    levels: Vec<Fields>,
    #[serde(default)]
    side_jobs: Vec<Fields>,
}

/// The fields of a [`Pack`] as slices of the source, which show where each is written.
#[derive(Deserialize)]
#[serde(rename = "Pack")]
pub(super) struct RawPack<'a> {
    #[serde(borrow, default)]
    pub name: Option<&'a RawValue>,
    #[serde(borrow, default)]
    pub author: Option<&'a RawValue>,
    pub chapters: &'a RawValue,
}

#[derive(Deserialize)]
#[serde(rename = "Chapter")]
pub(super) struct RawChapter<'a> {
    #[serde(borrow, default)]
    pub name: Option<&'a RawValue>,
    #[serde(borrow, default)]
    pub opening: Option<&'a RawValue>,
    #[serde(borrow, default)]
    pub closing: Option<&'a RawValue>,
    #[serde(borrow, default)]
    pub levels: Option<&'a RawValue>,
    #[serde(borrow, default)]
    pub side_jobs: Option<&'a RawValue>,
}

/// Where a level of a pack is written.
pub(super) struct Slot<'a> {
    pub chapter: &'a RawValue,
    /// The list that holds the level, which is either the chapter's `levels` or its `side_jobs`.
    pub list: &'a RawValue,
    pub level: &'a RawValue,
}

impl<'a> RawPack<'a> {
    /// Finds where each level of the pack is written, in order of play.
    pub fn slots(&self) -> Result<Vec<Slot<'a>>, SpannedError> {
        let mut slots = Vec::new();
        for chapter in self.chapters.into_rust::<Vec<&RawValue>>()? {
            let RawChapter { levels, side_jobs, .. } = raw(chapter.trim().get_ron())?;
            for list in levels.into_iter().chain(side_jobs) {
                slots.extend(list.into_rust::<Vec<&RawValue>>()?.into_iter().map(|level| Slot {
                    chapter,
                    list,
                    level,
                }));
            }
        }
        Ok(slots)
    }
}

/// Whether reading a file as a level failed because it is a pack. The word `Pack` is optional, as `Level` is.
pub(super) fn is_announced_by(error: &ron::Error) -> bool {
    match error {
        ron::Error::ExpectedDifferentStructName { found, .. } => found == "Pack",
        ron::Error::NoSuchStructField { found, .. } => found == "chapters",
        _ => false,
    }
}

pub(super) fn parse(source: &Source) -> Result<Vec<ParsedLevel>, Diagnostic> {
    let explain = |error| syntax_error(source, error);
    let pack: Pack = ron::from_str(&source.text).map_err(explain)?;
    let raw: RawPack = raw(&source.text).map_err(explain)?;
    let name = if pack.name.trim().is_empty() { source.stem().into_owned() } else { pack.name };
    let lists = pack.chapters.iter().flat_map(|it| [(it, &it.levels, false), (it, &it.side_jobs, true)]);
    let with_pack_info = lists.flat_map(|(chapter, levels, is_side_job)| {
        let story = Arc::new(Story { opening: chapter.opening.clone(), closing: chapter.closing.clone() });
        let pack_info = PackInfo {
            pack: name.clone(),
            author: pack.author.clone(),
            chapter: chapter.name.clone(),
            story,
            is_side_job,
        };
        levels.iter().zip(std::iter::repeat(Arc::new(pack_info)))
    });
    let levels =
        with_pack_info.zip(raw.slots().map_err(explain)?).enumerate().map(|(index, ((fields, pack_info), slot))| {
            let parsed = checked(source, fields, slot.level.trim().get_ron(), &numbered_name(index))?;
            Ok(ParsedLevel { pack_info: Some(pack_info), ..parsed })
        });
    match levels.collect::<Result<Vec<_>, Diagnostic>>()? {
        levels if levels.is_empty() => {
            Err(source.error(source.span(raw.chapters.trim().get_ron()), "this pack has no levels").help(PACK_EXAMPLE))
        }
        levels => Ok(levels),
    }
}
