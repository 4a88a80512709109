//! Any levels, folders and packs as the levels of one pack.

use std::path::{Path, PathBuf};

use super::link::Cargo;
use super::pack::{self, Shelf};
use super::{Diagnostic, Format, Source, pack_text, ron_text};
use crate::rules::Level;
use crate::store;

/// As many of the smallest as fit in a file.
const MOST_LEVELS: usize = 220_000;

/// Never empty. The first shelf names the pack, unless `name` and `author` do.
pub fn gather(paths: &[PathBuf], name: Option<&str>, author: Option<&str>) -> Result<Vec<(Shelf, Level)>, Diagnostic> {
    let mut levels = Vec::new();
    for path in paths {
        read(path, paths.len() == 1, &mut levels)?;
    }
    let (first, _) = levels.first_mut().ok_or_else(|| Diagnostic::new("there are no levels to pack"))?;
    name.into_iter().for_each(|name| first.pack = name.into());
    author.into_iter().for_each(|author| first.author = author.into());
    let author = first.author.clone();
    levels.iter_mut().filter(|(_, level)| level.author == author).for_each(|(_, level)| level.author.clear());
    Ok(levels)
}

/// A file of one level is that level, and anything else a pack.
pub fn cargo_of(path: &Path) -> Result<Cargo, Diagnostic> {
    let mut levels = gather(&[path.into()], None, None)?;
    if levels.len() == 1 && levels[0].0 == Shelf::default() {
        return Ok(Cargo::Level(levels.remove(0).1.into()));
    }
    if levels[0].0.pack.is_empty() {
        let stem = path.file_stem().filter(|stem| *stem != "-");
        levels[0].0.pack = stem.map_or("Levels".into(), |stem| pack::title(&stem.to_string_lossy()));
    }
    Ok(Cargo::Pack(levels))
}

/// A file in any format as RON. What is RON already stays as it is written.
pub fn as_ron(source: &Source) -> Result<String, Diagnostic> {
    let levels: Vec<_> = source.levels().map(|parsed| Ok(parsed?.level)).collect::<Result<_, Diagnostic>>()?;
    let shelf = Shelf { pack: source.stem().into(), ..Shelf::default() };
    match &levels[..] {
        [] => Err(source.holds_no_levels()),
        _ if source.format == Format::Ron => Ok(source.text.clone()),
        [level] => Ok(ron_text(level)),
        _ => Ok(pack_text(&Vec::from_iter(levels.into_iter().map(|level| (shelf.clone(), level))))),
    }
}

/// A folder or a pack that `is_alone` gives the new pack its name. One of several gives it to its chapters.
fn read(path: &Path, is_alone: bool, levels: &mut Vec<(Shelf, Level)>) -> Result<(), Diagnostic> {
    let whole = store::canonicalize(path).ok().filter(|path| store::is_dir(path));
    let folder = whole.as_deref().and_then(Path::file_name).map(|name| pack::title(&name.to_string_lossy()));
    for file in pack::files(path)? {
        for parsed in Source::open(&file)?.levels() {
            let parsed = parsed?;
            let (chapter, is_side_job) = pack::place(path, &file, parsed.shelf.as_deref());
            let shelf = Shelf { chapter, is_side_job, ..Shelf::default() };
            let shelf = match (&folder, &parsed.shelf) {
                (None, Some(own)) if is_alone => Shelf::clone(own),
                (None, _) => shelf,
                (Some(folder), _) if is_alone => Shelf { pack: folder.clone(), ..shelf },
                (Some(folder), _) if shelf.chapter.is_empty() => Shelf { chapter: folder.clone(), ..shelf },
                (Some(folder), _) => Shelf { chapter: [folder, pack::WITHIN, &shelf.chapter].concat(), ..shelf },
            };
            levels.push((shelf, parsed.credited()));
            if levels.len() > MOST_LEVELS {
                return Err(
                    Diagnostic::new(format!("a pack holds at most {MOST_LEVELS} levels")).mend("make several packs")
                );
            }
        }
    }
    Ok(())
}
