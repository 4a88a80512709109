//! Reads a folder of levels as an outline, and works out which files hold a changed one.
//!
//! A folder is played in the order of its names. They are kept while they give the right order, and else numbered anew.

use std::path::{Path, PathBuf};

use super::{Chapter, Files, Outline, Sheet};
use crate::format::pack::{self, order_of_play, title};
use crate::format::{Diagnostic, Source, Story, file_stem};
use crate::store;

const SIDE_JOBS: &str = "side-jobs";

pub(super) fn read(root: &Path) -> Result<(Outline, Files), Diagnostic> {
    let (mut chapters, mut files) = (Vec::<Chapter>::new(), Files::new());
    for path in pack::files(root)? {
        let bytes = Source::read_bytes(&path)?;
        let source = Source::decode(&path, bytes.clone())?;
        let levels: Vec<_> = source.levels().collect::<Result<_, _>>()?;
        let home = pack::chapter_folder(root, &path).unwrap_or(root);
        let is_plain = |parsed: &&crate::format::ParsedLevel| parsed.pack_info.is_none() && source.can_become_ron();
        let Some(parsed) = levels.first().filter(is_plain).filter(|_| home == root || home.parent() == Some(root))
        else {
            let message = format!("{} is not a single level of this folder or of one of its chapters", path.display());
            return Err(Diagnostic::new(message).help("`latchkey pack` makes one pack file of it all"));
        };
        let folder = (home != root).then(|| name_of(home));
        if chapters.last().is_none_or(|last| last.folder != folder) {
            for text in Story::files(home).into_iter().filter(|text| store::exists(text)) {
                files.insert(text.clone(), Source::read_bytes(&text)?.into());
            }
            let name = folder.as_deref().map_or(String::new(), title);
            chapters.push(Chapter { name, story: Story::of_folder(home)?, folder, ..Chapter::default() });
        }
        let (level, is_side_job) = (parsed.level.clone().into(), pack::is_side_job(root, &path));
        let sheet = Sheet { level, is_side_job, bytes: bytes.into(), file: Some(name_of(&path)) };
        files.insert(path, sheet.bytes.clone());
        chapters.last_mut().into_iter().for_each(|chapter| chapter.sheets.push(sheet.clone()));
    }
    Ok((Outline { chapters, cover: None }, files))
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

/// Gives each chapter its folder and each level its file, and returns the files.
pub(super) fn files(chapters: &mut [Chapter], root: &Path, old: &Files) -> Result<Files, Diagnostic> {
    // Only a first chapter without a name can lie in the pack's own folder.
    let loose = usize::from(chapters[0].name.is_empty());
    chapters[..loose].iter_mut().for_each(|first| first.folder = None);
    let named = &mut chapters[loose..];
    let folders = named
        .iter()
        .map(|it| it.folder.as_ref().filter(|folder| title(folder) == it.name).map(|it| Path::new(it).join("a")));
    if !are_in_order(folders) {
        for (number, chapter) in (1..).zip(named) {
            let folder = format!("{number}-{}", folder_name(&chapter.name));
            (chapter.name, chapter.folder) = (title(&folder), Some(folder));
        }
    }

    let mut files = Files::new();
    for chapter in chapters {
        let home = root.join(chapter.folder.as_deref().unwrap_or_default());
        let before = Story::read(&home, |path| Ok(old.get(path).map(|bytes| bytes.to_vec())))?;
        for ((path, text), before) in Story::files(&home).into_iter().zip(chapter.story.texts()).zip(before.texts()) {
            let bytes = old.get(&path).filter(|_| text == before).cloned();
            files.extend(
                bytes.or((!text.is_empty()).then(|| format!("{text}\n").into_bytes().into())).map(|it| (path, it)),
            );
        }
        for list in chapter.sheets.chunk_by_mut(|a, b| a.is_side_job == b.is_side_job) {
            if !are_in_order(list.iter().map(|sheet| sheet.file.as_ref().map(PathBuf::from))) {
                (1..).zip(&mut *list).for_each(|(number, sheet)| sheet.file = Some(numbered(number, sheet)));
            }
            let folder = if list[0].is_side_job { side_folder(root, &home, old) } else { home.clone() };
            files
                .extend(list.iter().filter_map(|sheet| Some((folder.join(sheet.file.as_ref()?), sheet.bytes.clone()))));
        }
    }
    Ok(files)
}

/// Whether every one has a name, and each comes after the one before it.
fn are_in_order(names: impl Iterator<Item = Option<PathBuf>>) -> bool {
    names.collect::<Option<Vec<_>>>().is_some_and(|all| all.is_sorted_by(|a, b| order_of_play(a, b).is_lt()))
}

/// Spells a chapter's name so that any system takes it for a folder's.
fn folder_name(name: &str) -> String {
    let words =
        name.split(|letter: char| !letter.is_alphanumeric() && !"',&!()".contains(letter)).filter(|it| !it.is_empty());
    let name: String = Vec::from_iter(words).join("-").chars().take(60).collect();
    if name.is_empty() || name.eq_ignore_ascii_case(SIDE_JOBS) { "chapter".into() } else { name }
}

fn numbered(number: usize, sheet: &Sheet) -> String {
    let own =
        sheet.file.as_deref().map(|file| file.trim_start_matches(|it: char| it.is_ascii_digit() || "-_ ".contains(it)));
    match own.filter(|rest| !rest.starts_with('.')) {
        Some(rest) => format!("{number}-{rest}"),
        None => format!("{number}-{}.ron", file_stem(&sheet.level.name)),
    }
}

/// The folder of a chapter's side jobs, which keeps the spelling that it has.
fn side_folder(root: &Path, home: &Path, old: &Files) -> PathBuf {
    let is_there = |file: &&PathBuf| pack::is_side_job(root, file) && pack::chapter_folder(root, file) == Some(home);
    old.keys().find(is_there).and_then(|file| file.parent()).map_or_else(|| home.join(SIDE_JOBS), Path::to_owned)
}
