//! Tests that saving over a file keeps the comments and layout that its author wrote.

use std::path::Path;

use proptest::prelude::*;

use super::*;
use crate::format::pack::PackInfo;
use crate::format::write::quoted;
use crate::format::{pack_text, ron_text};
use crate::rules::testing::{any_level, level, seeded};
use crate::rules::{Pos, Prop, Theme};

const DRAFT: &str = r#"// A draft.
Level(
	name: r"Annex", // for now
	keys: "BA",
	// North is up.
	map: [
		"*a**", // the key
		// the hall
		".$.A",
		"**$*" // the safe
	]
)
"#;

fn source(text: &str) -> Source {
    Source::decode(Path::new("annex.ron"), text.into()).unwrap()
}

fn changed(text: &str, change: impl FnOnce(&mut Level)) -> String {
    let mut level = ron_levels(&source(text)).unwrap().remove(0).level;
    change(&mut level);
    rewrite(&source(text), 0, &level).unwrap()
}

fn redrawn(text: &str, rows: &str) -> String {
    changed(text, |it| it.plan = level(rows, "").plan)
}

#[test]
fn only_what_changed_is_written() {
    assert_eq!(changed(DRAFT, |_| {}), DRAFT);
    assert_eq!(redrawn(DRAFT, "*a** ...A **$*"), DRAFT.replace(".$.A", "...A"));
    assert_eq!(changed(DRAFT, |it| it.keys = Default::default()), DRAFT.replace("BA", ""));
    assert_eq!(
        changed(DRAFT, |it| it.tip = "Look up.".into()),
        DRAFT.replace("\tkeys", "\ttip: \"Look up.\",\n\tkeys")
    );
}

#[test]
fn comments_stay_beside_their_rows_as_the_plan_grows_and_shrinks() {
    let grown = DRAFT.replace("[\n", "[\n\t\t\"....\",\n").replace(" // the safe\n", ", // the safe\n\t\t\"$$$$\"\n");
    assert_eq!(redrawn(DRAFT, ".... *a** .$.A **$* $$$$"), grown);
    assert_eq!(redrawn(&grown, "*a** .$.A **$*"), DRAFT.replace(" // the safe", ", // the safe"));
    let shrunk = DRAFT.replace("\"*a**\", ", "").replace(".$.A", "$.A").replace("**$*", "*$*");
    assert_eq!(redrawn(DRAFT, "$.A *$*"), shrunk);
}

#[test]
fn comments_stay_beside_their_rows_when_a_line_comes_or_goes_in_the_middle() {
    assert_eq!(
        redrawn(DRAFT, "*a** *..* .$.A **$*"),
        DRAFT.replace("\t\t// the hall", "\t\t\"*..*\",\n\t\t// the hall")
    );
    let wider = DRAFT.replace("*a**", "*a***").replace("\t\t\".$.A\",\n", "").replace("**$*", "***$*");
    assert_eq!(redrawn(DRAFT, "*a*** ***$*"), wider);
}

const PACK: &str = r#"Pack(
  chapters: [
    (levels: [
      // The opener.
      Level(name: "A", map: ["$"]), // easy
      Level(name: "B", map: ["$."])
    ]),
    (name: "Two", levels: [(name: "C", map: [".$"])], side_jobs: [(name: "D", map: ["$$"])]),
  ],
)"#;

/// Applies `edit`, and returns a summary and the new text. The summary lists each level as `chapter/name`,
/// with `>` before the level to show next and `?` after a side job.
fn edited(text: &str, index: usize, edit: PackEdit) -> (String, String) {
    let (text, index) = edit_pack(&source(text), index, &edit).unwrap();
    let levels = ron_levels(&source(&text)).unwrap().into_iter().enumerate().map(|(at, parsed)| {
        let (pack_info, mark) = (parsed.pack_info.unwrap(), |is_so, mark| if is_so { mark } else { "" });
        format!(
            "{}{}/{}{}",
            mark(at == index, ">"),
            pack_info.chapter,
            parsed.level.name,
            mark(pack_info.is_side_job, "?")
        )
    });
    (levels.collect::<Vec<_>>().join(" "), text)
}

#[test]
fn a_level_of_a_pack_is_changed_in_its_place() {
    let new = Level { name: "C".into(), tip: "Go.".into(), ..level("$$ ..", "") };
    assert_eq!(
        rewrite(&source(PACK), 2, &new).unwrap(),
        PACK.replace(r#"map: [".$"]"#, r#"tip: "Go.", map: ["$$", ".."]"#)
    );
}

#[test]
fn levels_are_added_moved_and_removed_and_take_their_comments_along() {
    let new = || Level { name: "N".into(), ..level("$", "") };
    let cases = [
        (0, PackEdit::AddAfter(new()), "/A >/N /B Two/C Two/D?"),
        (1, PackEdit::AddAfter(new()), "/A /B >/N Two/C Two/D?"),
        (0, PackEdit::AddChapter("X".into(), new()), "/A /B >X/N Two/C Two/D?"),
        (0, PackEdit::Move { later: true }, "/B >/A Two/C Two/D?"),
        (1, PackEdit::Move { later: false }, ">/B /A Two/C Two/D?"),
        (1, PackEdit::Move { later: true }, "/A >Two/B Two/C Two/D?"),
        (2, PackEdit::Move { later: false }, "/A /B >/C Two/D?"),
        (2, PackEdit::Move { later: true }, "/A /B >Two/C? Two/D?"),
        (3, PackEdit::Remove, "/A /B >Two/C"),
        (
            0,
            PackEdit::Retitle(PackInfo { pack: "P".into(), chapter: "One".into(), ..PackInfo::default() }),
            ">One/A One/B Two/C Two/D?",
        ),
    ];
    for (index, edit, expected) in cases {
        for text in [PACK.to_owned(), PACK.replace('\n', "\r\n")] {
            let (levels, new) = edited(&text, index, edit.clone());
            assert_eq!(levels, expected, "{new}");
            let opener = new.split("// The opener.").nth(1).unwrap();
            assert!(opener.trim_start().starts_with("Level(name: \"A\"") && new.contains("// easy"), "{new}");
            assert_eq!(new.matches('\r').count(), if text == PACK { 0 } else { new.matches('\n').count() });
        }
    }
}

#[test]
fn a_tidy_pack_stays_tidy() {
    let with_pack_info = |chapter: &str, name: &str| {
        let pack_info = PackInfo { pack: "P".into(), chapter: chapter.into(), ..PackInfo::default() };
        (pack_info, Level { name: name.into(), ..level("$.", "") })
    };
    let (a, b, c) = (with_pack_info("", "A"), with_pack_info("", "B"), with_pack_info("Two", "C"));
    let (_, text) = edited(&pack_text(std::slice::from_ref(&a)), 0, PackEdit::AddAfter(b.1.clone()));
    let (_, text) = edited(&text, 0, PackEdit::AddChapter("Two".into(), c.1.clone()));
    assert_eq!(edited(&text, 0, PackEdit::Move { later: true }).1, pack_text(&[b, a, c]));
}

#[test]
fn a_file_on_one_line_stays_on_one_line_and_its_stem_stays_unwritten() {
    let bare = r#"(map: ["a$"])"#;
    assert_eq!(redrawn(bare, "** a$ .."), r#"(map: ["**", "a$", ".."])"#);
    assert_eq!(changed(bare, |it| it.name.clear()), bare);
    assert_eq!(changed(bare, |it| it.name = "Loft".into()), r#"(name: "Loft", map: ["a$"])"#);
}

#[test]
fn a_broken_file_is_refused_with_its_own_error() {
    let broken = source("(map: [\"#\"])");
    assert_eq!(rewrite(&broken, 0, &level("$", "")).unwrap_err(), ron_levels(&broken).unwrap_err());
}

fn any_titled_level() -> impl Strategy<Value = Level> {
    let text = "(\\PC|[\"'\\\\\n\r\t\0/*,(]){0,4}";
    (any_level(5), text, text, text).prop_map(|(level, name, author, tip)| Level {
        name: format!("N{name}"),
        author,
        tip,
        ..level
    })
}

fn any_dressed_level() -> impl Strategy<Value = Level> {
    let text = "(\\PC|[\"'\\\\\n/*,(\\]]){0,4}";
    let prop = (prop::sample::select(Prop::NAMES), 0..9, 0..9);
    let prop = prop.prop_map(|(name, x, y)| (Prop::named(name).unwrap(), Pos::new(x, y)));
    let theme = prop::sample::select(Theme::NAMES).prop_map(|name| Theme::named(name).unwrap());
    (any_titled_level(), prop::collection::vec(text, 0..4), text, theme, prop::collection::vec(prop, 0..4)).prop_map(
        |(level, hints, idea, theme, scenery)| Level { hints, solution: idea.clone(), idea, theme, scenery, ..level },
    )
}

/// Generates a level file with its fields in any order, and white space or comments between any two tokens.
fn any_layout() -> impl Strategy<Value = String> {
    let gaps = ["", "", " ", "\n", "\n  ", " // § \"a\", /* (\n", "/* § ], /* \n */ // */", "\n\t// §\n\t"];
    let fields = [
        r#"name : "a""#,
        r#"author : "a""#,
        r#"tip : "a""#,
        r#"keys : "a""#,
        r#"idea : "a""#,
        r#"theme : "brick""#,
        r#"hints : [ "a" , "b" ]"#,
        r#"scenery : [ ]"#,
    ];
    let fields = prop::sample::subsequence(fields.to_vec(), 0..=fields.len()).prop_shuffle();
    let gaps = prop::collection::vec(prop::sample::select(gaps.to_vec()), 70);
    (any_level(5), fields, 0..5usize, any::<[bool; 2]>(), gaps).prop_map(|(level, fields, map_at, commas, gaps)| {
        let comma = |wanted| if wanted { " ," } else { "" };
        let rows: Vec<_> = level.plan.lines().map(|row| quoted(&row)).collect();
        let mut fields: Vec<_> = fields.iter().map(ToString::to_string).collect();
        fields.insert(map_at.min(fields.len()), format!("map : [ {}{} ]", rows.join(" , "), comma(commas[0])));
        let tokens = format!(" Level ( {}{} )", fields.join(" , "), comma(commas[1]));
        tokens.split(' ').zip(gaps).flat_map(|(token, gap)| [token, gap]).collect()
    })
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn any_level_fits_any_layout_and_no_comment_is_lost(text in any_layout(), crlf: bool, new in any_dressed_level()) {
        let text = if crlf { text.replace('\n', "\r\n") } else { text };
        let saved = rewrite(&source(&text), 0, &new).unwrap();
        prop_assert_eq!(saved.matches('§').count(), text.matches('§').count() + ron_text(&new).matches('§').count());
        prop_assert_eq!(saved.matches("\r\n").count(), if crlf { saved.matches('\n').count() } else { 0 });
        prop_assert_eq!(ron_levels(&source(&saved)).unwrap().remove(0).level, new);
    }

    #[test]
    fn a_tidy_file_stays_tidy(old in any_titled_level(), new in any_titled_level()) {
        let saved = rewrite(&source(&ron_text(&old)), 0, &new).unwrap();
        let filled: String = saved.split_inclusive('\n').filter(|line| !line.ends_with(": \"\",\n")).collect();
        prop_assert_eq!(filled, ron_text(&new));
    }
}
