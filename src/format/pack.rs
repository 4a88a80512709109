//! Packs: a folder's visible `.ron` files in natural order, with its subfolders as chapters, and where a level stands in one.

use std::cmp::Ordering;
use std::path::{Path, PathBuf};

use super::Diagnostic;
use super::source::unreadable;
use crate::store::{self, is_visible};

/// Between the title of a chapter and those of the packs or chapters that hold it.
pub const WITHIN: &str = " / ";

/// The player's own levels lie in a folder of this name, and those that came as links in [`RECEIVED`] within it.
pub const OWN_LEVELS: &str = "levels";
pub const RECEIVED: &str = "received";

/// Where a level stands in a pack that is one file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Shelf {
    pub pack: String,
    pub author: String,
    pub chapter: String,
    pub is_side_job: bool,
}

/// The whole title of the chapter that holds a level of `file`, and whether it is a side job there.
pub fn place(pack: &Path, file: &Path, shelf: Option<&Shelf>) -> (String, bool) {
    let folders = chapter_title(pack, file);
    let titles = [&folders].into_iter().chain(shelf.into_iter().flat_map(|shelf| [&shelf.pack, &shelf.chapter]));
    let titles: Vec<_> = titles.map(|title| title.trim()).filter(|title| !title.is_empty()).collect();
    (titles.join(WITHIN), is_side_job(pack, file) || shelf.is_some_and(|shelf| shelf.is_side_job))
}

/// The files that `path` stands for: those of a pack, in order of play, or else itself.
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
            Diagnostic::new(format!("{} holds no levels", path.display())).mend("a pack is a folder of `.ron` files")
        );
    }
    Ok(files)
}

/// The visible files of a folder and its subfolders that its pack leaves out, other than editors' backups.
pub fn other_files(folder: &Path) -> Vec<PathBuf> {
    let mut files = store::files_under(folder).unwrap_or_default();
    files.retain(|file| store::is_file(file) && !is_level(file) && !file.to_string_lossy().ends_with('~'));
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

/// A folder's own levels come before its chapters; `2` comes before `10`, whatever the case.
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
fn is_side_job(pack: &Path, file: &Path) -> bool {
    let folder = file.strip_prefix(pack).ok().and_then(Path::parent).and_then(Path::file_name);
    folder.is_some_and(|name| title(&name.to_string_lossy()).eq_ignore_ascii_case("side jobs"))
}

/// The title of the chapter that holds `file`: `2-night-work/` is "Night work". Empty at the top.
fn chapter_title(pack: &Path, file: &Path) -> String {
    let up = if is_side_job(pack, file) { 2 } else { 1 };
    let folders = file.strip_prefix(pack).ok().and_then(|file| file.ancestors().nth(up)).into_iter().flatten();
    folders.map(|folder| title(&folder.to_string_lossy())).collect::<Vec<_>>().join(WITHIN)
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
            (chapter_title(Path::new(pack), Path::new(file)), is_side_job(Path::new(pack), Path::new(file)))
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
        let chapters: Vec<_> = found[4..].iter().map(|file| chapter_title(pack.path(), file)).collect();
        assert_eq!(chapters, ["", "Night work", "Dawn"]);
    }
}
