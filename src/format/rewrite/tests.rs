//! Saving over a file that someone laid out by hand.

use std::path::Path;

use proptest::prelude::*;

use super::*;
use crate::format::ron_text;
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
    let mut level = ron_level::parse(&source(text)).unwrap().level;
    change(&mut level);
    rewrite(&source(text), &level).unwrap()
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
fn a_file_on_one_line_stays_on_one_line_and_its_stem_stays_unwritten() {
    let bare = r#"(map: ["a$"])"#;
    assert_eq!(redrawn(bare, "** a$ .."), r#"(map: ["**", "a$", ".."])"#);
    assert_eq!(changed(bare, |it| it.name.clear()), bare);
    assert_eq!(changed(bare, |it| it.name = "Loft".into()), r#"(name: "Loft", map: ["a$"])"#);
}

#[test]
fn a_broken_file_is_refused_with_its_own_error() {
    let broken = source("(map: [\"#\"])");
    assert_eq!(rewrite(&broken, &level("$", "")).unwrap_err(), ron_level::parse(&broken).unwrap_err());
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
    (any_titled_level(), prop::collection::vec(text, 0..4), text, theme, prop::collection::vec(prop, 0..4))
        .prop_map(|(level, hints, idea, theme, scenery)| Level { hints, idea, theme, scenery, ..level })
}

/// A file with its fields in any order, and blanks or comments between any two tokens.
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
        let saved = rewrite(&source(&text), &new).unwrap();
        prop_assert_eq!(saved.matches('§').count(), text.matches('§').count() + ron_text(&new).matches('§').count());
        prop_assert_eq!(saved.matches("\r\n").count(), if crlf { saved.matches('\n').count() } else { 0 });
        prop_assert_eq!(ron_level::parse(&source(&saved)).unwrap().level, new);
    }

    #[test]
    fn a_tidy_file_stays_tidy(old in any_titled_level(), new in any_titled_level()) {
        let saved = rewrite(&source(&ron_text(&old)), &new).unwrap();
        let filled: String = saved.split_inclusive('\n').filter(|line| !line.ends_with(": \"\",\n")).collect();
        prop_assert_eq!(filled, ron_text(&new));
    }
}
