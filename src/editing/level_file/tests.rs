//! Tests saving a level's file, and moving between and reordering the levels of a pack.

use std::fs;

use super::*;
use crate::editing::reshape::{Line, without_line};
use crate::format::pack;

const TEXT: &str = "// Mine.\r\n(map: [\r\n  \"..\", // top\r\n])\r\n";

fn opened(folder: &Path) -> (LevelFile, Arc<Level>) {
    fs::write(folder.join("a.ron"), TEXT).unwrap();
    let file = LevelFile::open(&folder.join("a.ron"), 0).unwrap();
    let mut edited = file.saved().clone();
    Arc::make_mut(&mut edited).plan.set(Pos::new(1, 0), Tile::Document);
    (file, edited)
}

#[test]
fn a_save_keeps_comments_and_layout() {
    let folder = tempfile::tempdir().unwrap();
    let (mut file, edited) = opened(folder.path());
    assert_eq!([file.save(&edited, false), file.save(&edited, false)], [Ok(()), Ok(())]);
    assert_eq!(fs::read_to_string(file.path()).unwrap(), TEXT.replace("..", ".$"));
}

#[test]
fn a_change_on_disk_is_not_overwritten_and_a_copy_keeps_both() {
    let folder = tempfile::tempdir().unwrap();
    let (mut file, edited) = opened(folder.path());
    fs::write(file.path(), "theirs").unwrap();
    assert_eq!(file.save(&edited, false), Err(SaveError::ChangedOnDisk));
    file.save_copy(&edited, folder.path()).unwrap();
    assert_eq!(fs::read_to_string(folder.path().join("a.ron")).unwrap(), "theirs");
    assert_eq!(fs::read_to_string(folder.path().join("a-2.ron")).unwrap(), TEXT.replace("..", ".$"));
}

#[test]
fn a_file_that_appears_before_the_first_save_is_not_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let mut file = LevelFile::open(&folder.path().join("new.ron"), 0).unwrap();
    assert!(!file.path().exists());
    fs::write(file.path(), "theirs").unwrap();
    assert_eq!(file.save(&file.saved().clone(), false), Err(SaveError::ChangedOnDisk));
}

#[test]
fn a_failed_save_says_why_and_leaves_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let (mut file, edited) = opened(folder.path());
    let mut permissions = fs::metadata(file.path()).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(file.path(), permissions).unwrap();
    assert!(matches!(file.save(&edited, false), Err(SaveError::Failed(why)) if why.contains("read-only")));
    assert_eq!(fs::read_to_string(file.path()).unwrap(), TEXT);
}

#[test]
fn a_contest_level_is_saved_beside_its_file() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("k.txt"), "2\n1 1\n.\n0\n1 1\n$\n0\n").unwrap();
    let file = LevelFile::open(&folder.path().join("k.txt"), 1).unwrap();
    assert_eq!((file.path(), file.saved().plan.documents()), (&*folder.path().join("k-2.ron"), 1));
}

#[test]
fn a_row_that_was_cut_and_saved_comes_back_beside_its_comment() {
    let (folder, text) =
        (tempfile::tempdir().unwrap(), "(map: [\n  \"a.\", // top\n  \"$$\", // middle\n  \".b\",\n])\n");
    fs::write(folder.path().join("a.ron"), text).unwrap();
    let mut file = LevelFile::open(&folder.path().join("a.ron"), 0).unwrap();
    let whole = file.saved().clone();
    file.save(&Arc::new(without_line(&whole, Line::Row(1)).unwrap()), false).unwrap();
    file.save(&whole, false).unwrap();
    assert_eq!(fs::read_to_string(file.path()).unwrap(), text);
}

#[test]
fn a_new_file_is_named_after_its_level_when_it_is_first_saved_and_save_as_overwrites_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let (other, _) = opened(folder.path());
    let mut file = LevelFile::unsaved(folder.path(), LevelFile::empty_room("New level"));
    file.save(&LevelFile::empty_room("The Loft"), false).unwrap();
    assert_eq!(file.path(), folder.path().join("the-loft.ron"));
    assert!(matches!(file.save_as(&file.saved().clone(), "a"), Err(SaveError::Failed(why)) if why.contains("exists")));
    file.save_as(&file.saved().clone(), "up/v1.2").unwrap();
    assert_eq!(file.path(), folder.path().join("up/v1.2.ron"));
    assert_eq!(fs::read_to_string(other.path()).unwrap(), TEXT);
}

#[test]
fn a_bare_plan_that_is_called_ron_becomes_ron() {
    let (folder, level) = (tempfile::tempdir().unwrap(), LevelFile::empty_room("Loft"));
    fs::write(folder.path().join("a.ron"), "#$\n").unwrap();
    let mut file = LevelFile::open(&folder.path().join("a.ron"), 0).unwrap();
    file.save(&level, false).unwrap();
    assert_eq!(fs::read_to_string(folder.path().join("a.ron")).unwrap(), ron_text(&level));
}

fn folder_of(files: &[&str]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for file in files {
        let (path, level) = (folder.path().join(file), format!("(name: {file:?}, map: [\"$\"])"));
        let text = if file.contains("pack") {
            format!("Pack(chapters: [(levels: [{level}, (map: [\".\"])])])")
        } else {
            level
        };
        fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(path, text)).unwrap();
    }
    folder
}

#[test]
fn neighbours_are_those_of_the_pack_that_was_opened_or_else_of_the_files_own_folder() {
    let folder = folder_of(&["1.ron", "2-pack.ron", "deep/1.ron"]);
    let onward = |first: LevelFile| {
        let all = std::iter::successors(Some(first), |file| file.neighbour(true).ok());
        all.map(|file| file.saved().name.clone()).collect::<Vec<_>>().join(", ")
    };
    let from = |path: &str, index| onward(LevelFile::open(&folder.path().join(path), index).unwrap());
    assert_eq!(from("", 1), "2-pack.ron, Level 2, deep/1.ron");
    assert_eq!(from("1.ron", 0), "1.ron, 2-pack.ron, Level 2");
    assert_eq!(LevelFile::open(folder.path(), 3).unwrap().neighbour(false).unwrap().saved().name, "Level 2");
}

#[test]
fn files_swap_their_numbers_or_are_given_some() {
    let after = |files: &[&str], moved: &str| {
        let folder = folder_of(files);
        let mut file = LevelFile::open(&folder.path().join(moved), 0).unwrap();
        file.rename(&file.renames(true).unwrap()).unwrap();
        assert_eq!(LevelFile::open(file.path(), 0).unwrap().saved().name, moved);
        let files = pack::own_files(folder.path());
        let name = |path: &PathBuf| {
            format!("{}={}", path.file_name().unwrap().display(), LevelFile::open(path, 0).unwrap().saved().name)
        };
        files.iter().map(name).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(
        after(&["10-a.ron", "20_b.ron", "c.ron"], "10-a.ron"),
        "10_b.ron=20_b.ron 20-a.ron=10-a.ron c.ron=c.ron"
    );
    assert_eq!(after(&["1.ron", "2.ron"], "1.ron"), "1.ron=2.ron 2.ron=1.ron");
    assert_eq!(after(&["7-a.ron", "b.ron", "c.ron"], "b.ron"), "1-a.ron=7-a.ron 2-c.ron=c.ron 3-b.ron=b.ron");
}
