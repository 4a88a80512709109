//! Tests that rearranging a pack, as a file and as a folder, saves what is shown and loses nothing.

use std::fs;

use proptest::prelude::*;

use super::*;
use crate::format::gather;
use crate::rules::Level;
use crate::rules::testing::{level, seeded};

const PACK: &str = r#"// By Ada.
Pack(name: "Mine", /* soon */ chapters: [
    // The start.
    (name: "One", /* gentle */ opening: "Hello // you.", levels: [
        // Easy.
        Level(name: "A", map: ["$"]), // Too easy?
        (name: "B", map: [".$"] /* two */),
        // More to come.
    ], side_jobs: [(name: "S", map: ["$$"])]), // Done.
    (name: "Two", closing: "Bye.", levels: [(name: "C", map: ["..$"])]),
    // Three?
]) // The end.
"#;

fn pack_file(home: &Path) -> PathBuf {
    fs::write(home.join("mine.ron"), PACK).unwrap();
    home.join("mine.ron")
}

fn folder(home: &Path) -> PathBuf {
    let files = [
        ("one/chapter-opening.txt", "Hello // you.\r\n"),
        ("one/1.ron", "// Easy.\n(name: \"A\", map: [\"$\"])"),
        ("one/b.ron", "(name: \"B\", map: [\".$\"])"),
        ("one/Side Jobs/s.ron", "(name: \"S\", map: [\"$$\"])"),
        ("two/c.ron", "(name: \"C\", map: [\"..$\"])"),
        ("two/chapter-closing.txt", "Bye."),
        ("two/notes.md", "Mine."),
    ];
    for (name, text) in files {
        let path = home.join("mine").join(name);
        fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(path, text)).unwrap();
    }
    home.join("mine")
}

/// Describes the pack as the game would read it, such as `One A B s:S`.
fn as_played(path: &Path) -> Vec<String> {
    let levels = gather(&[path.into()], None, None).unwrap();
    let line = |(info, level): &(crate::format::pack::PackInfo, Level)| {
        format!(
            "{} {}{} {}",
            info.chapter,
            if info.is_side_job { "s:" } else { "" },
            level.name,
            info.story.texts().concat()
        )
    };
    levels.iter().map(line).collect()
}

fn as_shown(pack: &Outline) -> Vec<String> {
    let lines = pack.chapters.iter().flat_map(|chapter| {
        chapter.sheets.iter().map(move |it| {
            format!(
                "{} {}{} {}",
                chapter.name,
                if it.is_side_job { "s:" } else { "" },
                it.level.name,
                chapter.story.texts().concat()
            )
        })
    });
    lines.collect()
}

fn all_files(home: &Path) -> Vec<(PathBuf, Vec<u8>)> {
    let mut files =
        Vec::from_iter(store::files_under(home).unwrap().into_iter().map(|it| (it.clone(), fs::read(it).unwrap())));
    files.sort();
    files
}

#[test]
fn a_level_takes_its_comments_along_and_no_comment_is_lost() {
    let home = tempfile::tempdir().unwrap();
    let mut draft = PackDraft::open(&pack_file(home.path())).unwrap();
    draft.look_at(Spot::of_level(0, 0));
    draft.arrange(Arrangement::MoveTo(Spot::of_level(1, 0))).unwrap();
    let text = fs::read_to_string(draft.path()).unwrap();
    let comments = [
        "By Ada.",
        "soon",
        "The start.",
        "Done.",
        "gentle",
        "More to come.",
        "two",
        "Three?",
        "Easy.",
        "Too easy?",
        "The end.",
    ];
    assert!(comments.map(|comment| text.find(comment).expect(comment)).is_sorted(), "{text}");
    assert_eq!(as_played(draft.path()), ["One B Hello // you.", "One s:S Hello // you.", "Two A Bye.", "Two C Bye."]);
}

#[test]
fn a_change_of_words_renames_no_file_of_a_folder() {
    let home = tempfile::tempdir().unwrap();
    let mut draft = PackDraft::open(&folder(home.path())).unwrap();
    let mut expected = all_files(home.path());
    let brief = |pack: &mut Outline, spot| {
        let sheet = &mut pack.chapters[0].sheets[0];
        sheet.change(Level { brief: "Why.".into(), ..Level::clone(&sheet.level) }).map(|()| spot)
    };
    draft.change(brief).unwrap();
    expected[0].1 = "// Easy.\n(name: \"A\", brief: \"Why.\", map: [\"$\"])".into();
    assert_eq!(all_files(home.path()), expected);
}

#[test]
fn an_outside_change_is_never_overwritten_unseen_and_the_last_level_stays() {
    let home = tempfile::tempdir().unwrap();
    let mut draft = PackDraft::open(&pack_file(home.path())).unwrap();
    fs::write(draft.path(), r#"Pack(chapters: [(levels: [(name: "Z", map: ["$"])])])"#).unwrap();
    let mut delete = || draft.arrange(Arrangement::Delete).unwrap_err().summary();
    assert!(delete().contains("something else has changed") && delete().contains("at least one level"));
    assert_eq!(as_played(draft.path()), [" Z "]);
}

fn any_arrangement() -> impl Strategy<Value = Arrangement> {
    let new = || std::sync::Arc::new(Level { name: "New".into(), ..level("$.", "") });
    let plain = [
        Arrangement::Nudge { later: true },
        Arrangement::Nudge { later: false },
        Arrangement::Copy,
        Arrangement::Delete,
        Arrangement::SwitchPath,
        Arrangement::AddLevel(new()),
        Arrangement::AddChapter(new()),
        Arrangement::Sort((0..40).rev().collect()),
    ];
    prop_oneof![4 => prop::sample::select(plain.to_vec()), 1 => any_spot().prop_map(Arrangement::MoveTo)]
}

fn any_spot() -> impl Strategy<Value = Spot> {
    (0..3_usize, prop::option::weighted(0.7, 0..4_usize)).prop_map(|(chapter, level)| Spot { chapter, level })
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn the_files_always_play_as_the_pack_is_shown_and_undo_brings_back_every_byte(
        is_folder: bool,
        steps in prop::collection::vec((any_spot(), any_arrangement()), 1..5),
    ) {
        let home = tempfile::tempdir().unwrap();
        let mut draft = PackDraft::open(&if is_folder { folder(home.path()) } else { pack_file(home.path()) }).unwrap();
        let at_first = all_files(home.path());
        for (spot, arrangement) in steps {
            draft.look_at(spot);
            let refusal = draft.arrange(arrangement).err().map(|error| error.summary());
            prop_assert!(refusal.as_ref().is_none_or(|why| !why.contains("changed") && !why.contains("cannot")), "{:?}", refusal);
            prop_assert_eq!(as_played(draft.path()), as_shown(draft.outline()));
        }
        let at_last = all_files(home.path());
        for (is_redo, expected) in [(false, at_first), (true, at_last)] {
            (0..5).for_each(|_| draft.go_back(is_redo).unwrap());
            prop_assert_eq!(all_files(home.path()), expected);
        }
    }
}
