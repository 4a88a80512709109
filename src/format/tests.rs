//! Tests the parser of every format on files as people save them, and checks the message for each kind of mistake.

use std::path::Path;

use proptest::prelude::*;

use super::{Diagnostic, Source};
use crate::rules::Level;
use crate::rules::testing::{level, seeded};

const CONTEST: &str = "2\n2 3\n*a*\n.$A\n0\n1 2\nB$\nbc\n";
const RON: &str = "// A draft.\nLevel(\n    name: \"Café 열쇠\",\n    keys: \"bc\",\n    map: [\n        \"*a*\",\n        \".$A\",\n    ],\n)\n";

const BARE: &str = "#a*\n.$A\n";
const PACK: &str = r#"Pack(
    name: "Café",
    author: "Ada",
    chapters: [
        (name: "One", levels: [Level(keys: "bc", map: ["*a*", ".$A"])], side_jobs: [(author: "Bo", map: ["$"])]),
    ],
)
"#;
const FILES: [(&str, &str); 4] = [("k.txt", CONTEST), ("k.ron", RON), ("k.txt", BARE), ("k.ron", PACK)];

fn read(name: &str, bytes: impl Into<Vec<u8>>) -> Result<Vec<Level>, Diagnostic> {
    Source::decode(Path::new(name), bytes.into())?.levels().map(|parsed| Ok(parsed?.credited())).collect()
}

fn as_people_save(text: &str) -> Vec<Vec<u8>> {
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    vec![
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        marked.into(),
        text.trim_end().into(),
        text.replace('\n', "\r").into(),
        format!("\n\t{}", text.replace('\n', "  \n\n \t")).into(),
        text.replace("bc", "CbB").into(),
    ]
}

#[test]
fn clean_files_give_their_levels() {
    let named = |name: &str, level| Level { name: name.into(), ..level };
    let cases = [named("k 1", level("*a* .$A", "")), named("k 2", level("B$", "bc"))];
    assert_eq!(read("k.txt", CONTEST).unwrap(), cases);
    assert_eq!(read("k.ron", RON).unwrap(), [named("Café 열쇠", level("*a* .$A", "bc"))]);
    assert_eq!(read("dir/bare.RON", r##"(map: [r#"$"#])"##).unwrap(), [named("bare", level("$", ""))]);
}

#[test]
fn text_gives_the_same_levels_whatever_its_file_is_called() {
    for name in ["k.txt", "k.ron", "k"] {
        assert_eq!([read(name, RON), read(name, CONTEST)], [read("k.ron", RON), read("k.txt", CONTEST)]);
        assert_eq!(read(name, BARE).unwrap(), [Level { name: "k".into(), ..level("*a* .$A", "") }]);
    }
    assert_eq!(read("k", "//!\n%=&").unwrap()[0].plan, level("//! %=&", "").plan);
}

#[test]
fn the_levels_of_a_pack_are_numbered_and_credited_unless_they_say_otherwise() {
    for text in [PACK, &PACK.replacen("Pack", "", 1), &PACK.replace("(name", "Chapter(name")] {
        let credits: Vec<_> =
            read("k.ron", text).unwrap().into_iter().map(|it| it.name + " by " + &it.author).collect();
        assert_eq!(credits, ["Level 1 by Ada", "Level 2 by Bo"]);
    }
}

#[test]
fn files_as_people_save_them_read_as_if_clean() {
    for (name, text) in FILES {
        for bytes in as_people_save(text) {
            assert_eq!(read(name, bytes), read(name, text));
        }
    }
    for text in [&CONTEST[2..], &CONTEST.replace("0\n", ""), &CONTEST[2..].replace("0\n", "")] {
        assert_eq!(read("k.txt", text), read("k.txt", CONTEST));
    }
}

#[test]
fn the_largest_plan_is_read_in_both_formats() {
    let row = ".".repeat(512);
    for (name, text) in [
        ("k.txt", format!("512 512\n{}", format!("{row}\n").repeat(512))),
        ("k.ron", format!("(map: {:?})", vec![&row; 512])),
    ] {
        let plan = &read(name, text).unwrap()[0].plan;
        assert_eq!((plan.width(), plan.height()), (512, 512));
    }
}

#[test]
fn a_fault_far_into_a_file_has_its_line_number() {
    let error = read("k.txt", format!("{}1 1\n#", "1 1\n.\n".repeat(5000))).unwrap_err();
    assert!(error.summary().starts_with("k.txt:10002:1:"), "{error}");
}

fn messages(name: &str, files: impl IntoIterator<Item = impl Into<Vec<u8>>>) -> String {
    files.into_iter().map(|bytes| format!("{}\n\n", read(name, bytes).unwrap_err())).collect()
}

#[test]
fn contest_errors() {
    let mistakes = [
        ("*a*", "#a#"),
        (".$A", ".$ A"),
        (".$A", ".$"),
        (".$A\n", ""),
        (".$A\n", ".$A\n***\n"),
        ("2 3", "3 2"),
        ("2 3", "2x3"),
        ("2 3", "0 3"),
        ("2 3", "2 513"),
        ("2 3", "99999999999999999999999 3"),
        ("bc", "b,c"),
        ("bc\n", "bc\n1\n3\n"),
        ("2\n2", "3\n2"),
        ("B$\nbc\n", ""),
    ];
    insta::assert_snapshot!(messages("k.txt", mistakes.map(|(good, bad)| CONTEST.replacen(good, bad, 1))));
}

#[test]
fn ron_errors() {
    let (wide, tall) = (".".repeat(513), "\"...\",\n".repeat(512));
    let mistakes = [
        ("*a*", "*a#"),
        (".$A", ".$ A"),
        (".$A", "@$A"),
        (".$A", ".$а"),
        (".$A", ".$\\u{23}"),
        (".$A", ".$A."),
        ("*a*", &wide),
        ("\"*a*\",", &tall),
        ("*a*\",", "*a*\""),
        ("*a*\",", "*a*,"),
        (".$A\",", ".$A,"),
        ("keys", "key"),
        ("keys", "par"),
        ("keys", "name"),
        ("keys:", "keys ="),
        ("\"bc\"", "Some(\"bc\")"),
        ("\"bc\"", "“bc”"),
        ("\"bc\"", "\"b c\""),
        ("Café", "C:\\levels"),
        ("    ],\n", ""),
        (")\n", ""),
        (")\n", ")\nLevel()"),
        ("Level(", "level("),
        ("// A", "# A"),
        ("keys: \"bc\"", "theme: \"brik\""),
        ("keys: \"bc\"", "theme: \"jungle\""),
        ("keys: \"bc\"", "hints: \"Look up.\""),
        ("keys: \"bc\"", "scenery: [(\"crates\", 1, 1)]"),
        ("keys: \"bc\"", "scenery: [(\"crate\", 0, 1)]"),
        ("keys: \"bc\"", "scenery: [(\"crate\", -1, 1)]"),
        ("keys: \"bc\"", "scenery: [\"crate\"]"),
        ("keys: \"bc\"", "scenery: [(crate, 1, 1)]"),
        ("keys: \"bc\"", "scenery: [(\"crate\", 1)]"),
        (RON, "(name: \"x\")"),
        (RON, "(map: [])"),
        (RON, "(map: \"***\")"),
        (RON, "\n"),
    ];
    insta::assert_snapshot!(messages("k.ron", mistakes.map(|(good, bad)| RON.replacen(good, bad, 1))));
}

#[test]
fn bare_errors() {
    let (wide, tall) = (".".repeat(513), "...\n".repeat(513));
    insta::assert_snapshot!(messages("k.txt", ["#@#", "###\n.$", "# #", "#$#\",", &wide, &tall]));
}

#[test]
fn pack_errors() {
    let mistakes = [
        ("Pack", "pack"),
        ("chapters", "levels"),
        ("chapters", "chapter"),
        ("levels", "level"),
        ("keys", "key"),
        ("*a*", "*a#"),
        ("[(author: \"Bo\", map: [\"$\"])]", "(map: [\"$\"])"),
        (PACK, "Pack(name: \"x\")"),
        (PACK, "Pack(chapters: [(name: \"x\")])"),
        (PACK, "Pack(chapters: [Level(map: [\"$\"])])"),
    ];
    insta::assert_snapshot!(messages("k.ron", mistakes.map(|(good, bad)| PACK.replacen(good, bad, 1))));
}

#[test]
fn encoding_errors() {
    insta::assert_snapshot!(messages("k.ron", [&b"(name: \"Caf\xe9\", map: [\"$\"])"[..], b"(\0m\0a\0p\0"]));
}

proptest! {
    #![proptest_config(seeded(8000))]

    #[test]
    fn a_damaged_file_gives_levels_or_a_message_with_its_place(
        (name, text) in prop::sample::select(&FILES[..]),
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..4usize, "[\\]\\[()\"#,:/*\\\\r0-9a.$ \r\n\té열\u{200b}]{0,3}"), 1..4),
    ) {
        let mut bytes = text.as_bytes().to_vec();
        for (at, removed, added) in edits {
            let at = at.index(bytes.len());
            bytes.splice(at..(at + removed).min(bytes.len()), added.bytes());
        }
        if let Err(error) = read(name, bytes) {
            let place = format!("--> {name}:");
            prop_assert!(error.to_string().contains(&place), "{}", error);
        }
    }
}
