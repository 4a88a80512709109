//! Collects level files, folders and packs into the levels of a single pack.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::link::LinkPayload;
use super::pack::{self, PackInfo};
use super::{Diagnostic, Format, Source, Story, pack_text, ron_text};
use crate::rules::Level;
use crate::store;

/// The most levels in a pack, which is about how many of the smallest levels fit within the size limit of a file.
const MOST_LEVELS: usize = 220_000;

/// Reads every level under `paths`, and fails if there is none.
/// The first level's `PackInfo` gives the pack's name and author, which `name` and `author` override.
pub fn gather(
    paths: &[PathBuf],
    name: Option<&str>,
    author: Option<&str>,
) -> Result<Vec<(PackInfo, Level)>, Diagnostic> {
    let mut levels = Vec::new();
    for path in paths {
        read(path, paths.len() == 1, &mut levels)?;
    }
    let (first, _) = levels.first_mut().ok_or_else(|| Diagnostic::new("there are no levels to pack"))?;
    if let Some(name) = name {
        first.pack = name.into();
    }
    if let Some(author) = author {
        first.author = author.into();
    }
    let author = first.author.clone();
    levels.iter_mut().filter(|(_, level)| level.author == author).for_each(|(_, level)| level.author.clear());
    Ok(levels)
}

/// Reads `path` for sharing as a link. A file with a single level gives that level, and anything else gives a pack.
pub fn payload_of(path: &Path) -> Result<LinkPayload, Diagnostic> {
    let mut levels = gather(&[path.into()], None, None)?;
    if levels.len() == 1 && levels[0].0 == PackInfo::default() {
        return Ok(LinkPayload::Level(levels.remove(0).1.into()));
    }
    if levels[0].0.pack.is_empty() {
        let stem = path.file_stem().filter(|stem| *stem != "-");
        levels[0].0.pack = stem.map_or("Levels".into(), |stem| pack::title(&stem.to_string_lossy()));
    }
    Ok(LinkPayload::Pack(levels))
}

/// Converts a file in any format to RON. A file that is RON already is returned as it is written.
pub fn as_ron(source: &Source) -> Result<String, Diagnostic> {
    let levels: Vec<_> = source.levels().map(|parsed| Ok(parsed?.level)).collect::<Result<_, Diagnostic>>()?;
    let pack_info = PackInfo { pack: source.stem().into(), ..PackInfo::default() };
    match &levels[..] {
        [] => Err(source.holds_no_levels()),
        _ if source.format == Format::Ron => Ok(source.text.clone()),
        [level] => Ok(ron_text(level)),
        _ => Ok(pack_text(&Vec::from_iter(levels.into_iter().map(|level| (pack_info.clone(), level))))),
    }
}

/// Adds the levels under `path` to `levels`. If `path` is the only input (`is_alone`), a folder or a pack gives its
/// name to the new pack. Otherwise its name goes into the titles of its chapters.
fn read(path: &Path, is_alone: bool, levels: &mut Vec<(PackInfo, Level)>) -> Result<(), Diagnostic> {
    let whole = store::canonicalize(path).ok().filter(|path| store::is_dir(path));
    let folder = whole.as_deref().and_then(Path::file_name).map(|name| pack::title(&name.to_string_lossy()));
    for file in pack::files(path)? {
        let of_folder =
            Arc::new(pack::chapter_folder(path, &file).map(Story::of_folder).transpose()?.unwrap_or_default());
        for parsed in Source::open(&file)?.levels() {
            let parsed = parsed?;
            let (chapter, is_side_job) = pack::place(path, &file, parsed.pack_info.as_deref());
            let chapter = chapter.to_string();
            let story = parsed.pack_info.as_ref().map_or(&of_folder, |own| &own.story).clone();
            let pack_info = PackInfo { chapter, story, is_side_job, ..PackInfo::default() };
            let pack_info = match (&folder, &parsed.pack_info) {
                (None, Some(own)) if is_alone => PackInfo::clone(own),
                (None, _) => pack_info,
                (Some(folder), _) if is_alone => PackInfo { pack: folder.clone(), ..pack_info },
                (Some(folder), _) if pack_info.chapter.is_empty() => PackInfo { chapter: folder.clone(), ..pack_info },
                (Some(folder), _) => {
                    PackInfo { chapter: [folder, pack::WITHIN, &pack_info.chapter].concat(), ..pack_info }
                }
            };
            levels.push((pack_info, parsed.credited()));
            if levels.len() > MOST_LEVELS {
                return Err(
                    Diagnostic::new(format!("a pack holds at most {MOST_LEVELS} levels")).help("make several packs")
                );
            }
        }
    }
    Ok(())
}
