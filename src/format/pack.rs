//! Lists the level files of a pack that is a folder, and works out which chapter a level belongs to.
//!
//! The levels are the folder's visible `.ron` files in natural order, and its subfolders are chapters.

use std::cmp::Ordering;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::diagnostic::unreadable;
use super::{Diagnostic, Story};
use crate::store::{self, is_visible};

/// The separator between a chapter's title and the titles of the packs or chapters that hold it.
pub const WITHIN: &str = " / ";

/// The name of the folder for the player's own levels. Levels that came as links go in its subfolder [`RECEIVED`].
pub const OWN_LEVELS: &str = "levels";
pub const RECEIVED: &str = "received";

/// The pack and the chapter that a level belongs to, in a pack that is a single file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PackInfo {
    pub pack: String,
    pub author: String,
    pub chapter: String,
    pub story: Arc<Story>,
    pub is_side_job: bool,
}

/// A chapter's title, with the titles of the packs and chapters that hold it. It prints them joined by [`WITHIN`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ChapterTitle {
    pub within: Vec<String>,
    /// The chapter's own title, which is empty for a level that is in no chapter.
    pub name: String,
}

impl fmt::Display for ChapterTitle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.within.iter().try_for_each(|outer| write!(f, "{outer}{WITHIN}"))?;
        f.write_str(&self.name)
    }
}

impl ChapterTitle {
    pub fn is_empty(&self) -> bool {
        self.name.is_empty()
    }

    /// The joined titles of the packs and chapters that hold this chapter, or `None` if there are none.
    pub fn outer(&self) -> Option<String> {
        (!self.within.is_empty()).then(|| self.within.join(WITHIN))
    }
}

/// The chapter that holds a level of `file`, and whether the level is a side job there.
pub fn place(pack: &Path, file: &Path, pack_info: Option<&PackInfo>) -> (ChapterTitle, bool) {
    let folders = folder_titles(pack, file);
    let titles =
        folders.iter().chain(pack_info.into_iter().flat_map(|pack_info| [&pack_info.pack, &pack_info.chapter]));
    let mut within: Vec<_> = titles.map(|title| title.trim().to_owned()).filter(|title| !title.is_empty()).collect();
    let name = within.pop().unwrap_or_default();
    (ChapterTitle { within, name }, is_side_job(pack, file) || pack_info.is_some_and(|pack_info| pack_info.is_side_job))
}

/// The level files of the folder `path`, in order of play. If `path` is not a folder, it is the only file.
pub fn files(path: &Path) -> Result<Vec<PathBuf>, Diagnostic> {
    if !store::is_dir(path) {
        return Ok(vec![path.to_owned()]);
    }
    let mut files = store::files_under(path).map_err(|error| unreadable(path, &error))?;
    // A folder that cannot be read is reported when it is opened, and the rest of the pack can still be played.
    files.retain(|file| is_level(file) || store::is_dir(file));
    files.sort_by(|a, b| order_of_play(a, b));
    if files.is_empty() {
        return Err(
            Diagnostic::new(format!("{} holds no levels", path.display())).help("a pack is a folder of `.ron` files")
        );
    }
    Ok(files)
}

/// The visible files of a folder and its subfolders that its pack leaves out, other than stories and editors' backups.
pub fn other_files(folder: &Path) -> Vec<PathBuf> {
    let mut files = store::files_under(folder).unwrap_or_default();
    files.retain(|file| {
        store::is_file(file) && !is_level(file) && !Story::is_file(file) && !file.to_string_lossy().ends_with('~')
    });
    files.sort_by(|a, b| order_of_play(a, b));
    files
}

/// The visible files that lie in `folder` itself, whatever their kind, in order of play.
pub fn own_files(folder: &Path) -> Vec<PathBuf> {
    let mut files = store::entries(folder);
    files.retain(|path| is_visible(path) && store::is_file(path));
    files.sort_by(|a, b| order_of_play(a, b));
    files
}

pub fn is_level(path: &Path) -> bool {
    is_visible(path) && is_called_ron(path)
}

pub fn is_called_ron(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ron"))
}

/// Compares paths in order of play. A folder's own levels come before its chapters, `2` comes before `10`,
/// and letter case is ignored.
pub fn order_of_play(a: &Path, b: &Path) -> Ordering {
    fn parts(path: &Path) -> impl Iterator<Item = (bool, String)> {
        let folders = path.parent().into_iter().flatten().map(|folder| (true, folder));
        let parts = folders.chain(path.file_stem().map(|stem| (false, stem)));
        parts.map(|(is_folder, name)| (is_folder, name.to_string_lossy().to_lowercase()))
    }
    parts(a)
        .zip(parts(b))
        .map(|(a, b)| a.0.cmp(&b.0).then_with(|| alphanumeric_sort::compare_str(a.1, b.1)))
        .find(|order| order.is_ne())
        .unwrap_or_else(|| a.cmp(b))
}

/// Whether `file` is in a folder named `side-jobs`, whose levels belong to the chapter above it.
pub fn is_side_job(pack: &Path, file: &Path) -> bool {
    let folder = file.strip_prefix(pack).ok().and_then(Path::parent).and_then(Path::file_name);
    folder.is_some_and(|name| title(&name.to_string_lossy()).eq_ignore_ascii_case("side jobs"))
}

/// The folder of the chapter that holds `file`, or `None` if `pack` is that file and not a folder.
pub fn chapter_folder<'a>(pack: &Path, file: &'a Path) -> Option<&'a Path> {
    file.ancestors().nth(if is_side_job(pack, file) { 2 } else { 1 }).filter(|_| pack != file)
}

/// The titles of the folders that hold `file` within its pack: `2-night-work/` is "Night work".
fn folder_titles(pack: &Path, file: &Path) -> Vec<String> {
    let up = if is_side_job(pack, file) { 2 } else { 1 };
    let folders = file.strip_prefix(pack).ok().and_then(|file| file.ancestors().nth(up)).into_iter().flatten();
    folders.map(|folder| title(&folder.to_string_lossy())).collect()
}

pub fn title(folder: &str) -> String {
    let words = folder.replace(['-', '_'], " ");
    let unnumbered = words.split_once(' ').filter(|(number, _)| number.bytes().all(|byte| byte.is_ascii_digit()));
    let mut letters = unnumbered.map_or(words.as_str(), |(_, rest)| rest).trim().chars();
    letters.next().map_or(folder.to_owned(), |first| first.to_uppercase().chain(letters).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn side_jobs_belong_to_the_chapter_above_them_unless_they_are_the_pack() {
        let read = |pack, file| {
            (
                folder_titles(Path::new(pack), Path::new(file)).join(WITHIN),
                is_side_job(Path::new(pack), Path::new(file)),
            )
        };
        assert_eq!(read("p", "p/2-dawn/Side Jobs/1.ron"), ("Dawn".into(), true));
        assert_eq!(read("p", "p/side-jobs/1.ron"), (String::new(), true));
        assert_eq!(read("p/side-jobs", "p/side-jobs/1.ron"), (String::new(), false));
    }

    #[test]
    fn a_pack_is_its_visible_levels_in_natural_order_with_chapters_last() {
        let pack = tempfile::tempdir().unwrap();
        let levels = ["2.ron", "10.RON", "a.ron", "a-b.ron", "B.ron", "2-night-work/1.ron", "10_dawn/1.ron"];
        for file in levels.iter().chain(&[".hidden.ron", "notes.txt", "2.ron~", ".git/1.ron"]) {
            let path = pack.path().join(file);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, "").unwrap();
        }
        let found = files(pack.path()).unwrap();
        assert_eq!(found, levels.map(|level| pack.path().join(level)));
        let chapters: Vec<_> = found[4..].iter().map(|file| folder_titles(pack.path(), file).join(WITHIN)).collect();
        assert_eq!(chapters, ["", "Night work", "Dawn"]);
    }
}
