//! Tests pasted text. Each paste must give the level that was meant, or a message that names what is wrong.

use proptest::prelude::*;

use super::link::{Link, at_site};
use super::{Diagnostic, Source};
use crate::rules::Level;
use crate::rules::testing::{any_gadget_level, level, seeded};

const SHED: &str = "***** .aA$* *****";

/// Parses pasted text, and returns each plan as its rows with a space between them.
fn plans(text: &str) -> Result<Vec<String>, Diagnostic> {
    let rows = |level: Level| level.plan.lines().collect::<Vec<_>>().join(" ");
    Source::pasted(text)?.levels().map(|parsed| Ok(rows(parsed?.level))).collect()
}

#[track_caller]
fn expect(text: &str, expected: &[&str]) {
    for text in [text, &text.replace('\n', "\r\n")] {
        assert_eq!(plans(text).unwrap_or_else(|error| panic!("{text}\n{error}")), expected, "{text}");
    }
}

#[track_caller]
fn expect_refusal(text: &str, cause: &str) {
    let message = plans(text).expect_err(text).summary();
    assert!(message.contains(cause), "{text}\n{message}");
}

fn shed_link() -> String {
    // Try names until the link has both a hyphen and an underscore, which are what chat programs escape.
    let has_both = |link: &String| link.contains('_') && link.contains('-');
    let link =
        |number| Link::to_level(&Level { name: format!("Shed {number}"), ..level(SHED, "") }).fragment().unwrap();
    at_site("https://example.org/play/", &(0..).map(link).find(has_both).unwrap())
}

#[test]
fn rows_in_quotes_are_read_from_any_language() {
    for text in [
        r######"["#####",".aA$#","#####"]"######,
        r#"map: ["*****", ".aA$*", "*****"],"#,
        "['#####',\n '.aA$#',\n '#####']",
        "# The shed (small)\ngrid = [\n    '#####',  # top\n\n    '.aA$#',\n    '#####',\n]",
        "  \"*****\", // top (north)\n  \".aA$*\",\n  \"*****\",",
        r#"{"map": ["*****", ".aA$*", "*****"]}"#,
        r#"let grid = vec!["*****", ".aA$*", "*****"];"#,
        r#"vector<string> grid = {"*****", ".aA$*", "*****"};"#,
        "('#####', '.aA$#', '#####')",
        "[“#####”, “.aA$#”, “#####”]",
        "`#####`\n`.aA$#`\n`#####`",
        "[['#','#','#','#','#'], ['.','a','A','$','#'], ['#','#','#','#','#']]",
        "'#','#','#','#','#'\n'.','a','A','$','#'\n'#','#','#','#','#'",
        "grid = \"\"\"\n#####\n.aA$#\n#####\n\"\"\".split()",
    ] {
        expect(text, &[SHED]);
    }
    expect(r#"map: ["$", "."]"#, &["$ ."]);
}

#[test]
fn cells_are_read_from_a_spreadsheet_or_a_problem_statement() {
    for separator in ["\t", ",", ";", ", ", " ", "\u{a0}"] {
        let row = |row: &str| row.chars().map(String::from).collect::<Vec<_>>().join(separator) + separator + "\n";
        expect(&["#####", ".aA$#", "#####"].map(row).concat(), &[SHED]);
    }
    expect_refusal("#\t#\t#\n#\t\t$\n", "2:2: a tab is not a tile");
    expect_refusal("# # #\n# $ #", "1:2: a space is not a tile");
}

#[test]
fn a_level_is_taken_out_of_the_message_around_it() {
    let formats =
        ["#####\n.aA$#\n#####", "Level(map: [\"*****\", \".aA$*\", \"*****\"])", "3 5\n*****\n.aA$*\n*****\n0"];
    for code in formats {
        for text in [
            format!("```\n{code}\n```"),
            format!("2 ideas (one is mine):\n````text\n{code}\n````\nGood luck!"),
            format!("Try this: ```{code}``` and tell me"),
            format!("~~~\n{code}\n~~~"),
            format!("> {}\n", code.replace('\n', "\n> ")),
            format!(">> ```\n>> {}\n>> ```", code.replace('\n', "\n>> ")),
        ] {
            expect(&text, &[SHED]);
        }
    }
    expect_refusal("Look:\n```\n#####\n.aA@#\n```", "4:4: `@` is not a tile");
    expect_refusal("```\n#####\n.aA$#", "1:1: this block of code has no end");
    expect_refusal("Try this one:\n#####\n.aA$#", "1:1: these are words");
}

#[test]
fn two_plans_are_two_levels_however_they_are_parted() {
    for text in [
        "###\n#$#\n\n#.#\n#$#\n",
        "###\n\n#$#\n\n\n\n#.#\n\n#$#\n",
        "#,#,#\n#,$,#\n,,\n#,.,#\n#,$,#",
        "'###',\n'#$#',\n\n'#.#',\n'#$#',",
        "[['###', '#$#'], ['#.#', '#$#']]",
        "a = ['###', '#$#']\nb = ['#.#', '#$#']",
        "One:\n```\n###\n#$#\n```\nTwo:\n```\n#.#\n#$#\n```",
    ] {
        expect(text, &["*** *$*", "*.* *$*"]);
    }
    expect("```$.$``` ```.$.```", &["$.$", ".$."]);
    expect("#####\n\n.aA$#\n\n#####\n", &[SHED]);
}

#[test]
fn what_may_be_only_a_part_of_a_level_is_refused() {
    for (text, cause) in [
        ("#####\n.aA$#\n\n#####", "4:1: a blank line sets this row apart"),
        ("Shed\n\n#####\n.aA$#", "1:1: a blank line sets this row apart"),
        ("```\n#####\n.aA$#\n```\nRoute: ```DDRRLL```", "these are words"),
        ("['#####', '.aA$#',", "1:1: this list has no end"),
        ("'.aA$#', '#####']", "this list has no beginning"),
        ("['#####', '.aA", "this row has no closing quote"),
        ("'#####',\n#aA$#\n'#####'", "2:1: expected a row in quotes"),
        (r#"map: [".A$"], keys: "a""#, "1:15: expected a row in quotes"),
        (r#"map: [".A$"], hints: ["Run."]"#, "1:15: expected a row in quotes"),
        (r#"["", ""]"#, "this row has no tiles"),
    ] {
        expect_refusal(text, cause);
    }
    expect_refusal(&"$\n$\n\n".repeat(60_000), "more than 100000 rows");
}

#[test]
fn a_link_survives_what_chat_programs_do_to_it() {
    let link = shed_link();
    let escaped = link.replace('#', "%23").replace('/', "%2F").replace('_', "%5F");
    for text in [
        format!("Try this one: {link} good luck"),
        format!("3 stars for me ({link})."),
        format!("({link})"),
        format!("[{}…]({link})", &link[..50]),
        format!("<{link}|{link}>"),
        format!("```\n{link}\n```"),
        format!("\"{}\"", link.replace('/', "\\/")),
        link.replace('_', "\\_").replace('-', "\\-"),
        link.replace('#', "%23"),
        link.replace('#', "&#35;").replace('/', "&#x2F;"),
        format!("https://example.com/check?url={}&id=1", escaped.replace('%', "%25")),
        escaped,
    ] {
        expect(&text, &[SHED]);
    }
    for at in 1..link.len() {
        for wrap in ["\n", "\n> ", "\n>> ", "=\n", "\u{200b}", "%0A"] {
            expect(&format!("> {}{wrap}{}", &link[..at], &link[at..]), &[SHED]);
        }
    }
}

#[test]
fn text_that_has_two_links_or_a_seeds_link_is_refused_by_name() {
    let other = Link::to_level(&level("$", "")).fragment().unwrap();
    expect_refusal(&format!("{} or {other}", shed_link()), "more than one link");
    expect_refusal("https://example.org/#endless/hard/42", "names a generated level");
    expect_refusal("https://example.org/#level/", "cut short");
}

#[test]
fn rows_comments_and_hints_that_spell_a_link_or_a_fence_are_left_as_they_are() {
    expect("#level/a\n########", &["*level/a ********"]);
    let link = shed_link();
    for ron in [format!("// {link}\n(map: [\"$\"])"), format!("(tip: \"{link} ```\", map: [\"$\"])")] {
        expect(&ron, &["$"]);
    }
    expect(&format!("```ron\n// After {link}\nLevel(map: [\"$\"])\n```"), &["$"]);
}

#[test]
fn an_invisible_character_is_named_wherever_it_stands_in_ron() {
    let pack = "Pack( chapters : [ ( levels : [ Level ( map : [ \"$\" , \".\" ] , scenery : [ ( \"crate\" , 1 , 1 ) ] ) ] ) ] ) ";
    for text in [" Level( name : \"a\" , map : [ \"$\" ] , hints : [ ] ) ", pack] {
        for (at, _) in text.match_indices(' ') {
            for (symbol, name) in [('\u{a0}', "a non-breaking space (U+00A0)"), ('\u{200b}', "(U+200B)")] {
                let spoilt = format!("{}{symbol}{}", &text[..at], &text[at + 1..]);
                expect_refusal(&spoilt, &format!(":1:{}: ", at + 1));
                expect_refusal(&spoilt, name);
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn any_plan_comes_through_every_form_whole(level in any_gadget_level(5), form in 0..5usize, wrapping in 0..3usize) {
        let rows: Vec<_> = level.plan.lines().collect();
        let cells = |row: &String| row.chars().map(String::from).collect::<Vec<_>>().join("\t");
        let text = match form {
            0 => rows.join("\n"),
            1 => format!("{rows:?}"),
            2 => format!("map: {rows:#?},"),
            3 => rows.iter().map(|row| format!("'{row}',\n")).collect(),
            _ => rows.iter().map(cells).collect::<Vec<_>>().join("\n"),
        };
        let text = match wrapping {
            0 => text,
            1 => format!("Here:\n```\n{text}\n```\n"),
            _ => format!("> {}", text.replace('\n', "\n> ")),
        };
        prop_assert_eq!(plans(&text), Ok(vec![rows.join(" ")]), "{}", text);
    }

    #[test]
    fn no_text_makes_the_reader_panic(text in "([\\]\\[(){}'\"`#$.,:=>/\\\\ \t\n\r“é\u{a0}1a]|```|map|#level/|%23){0,24}") {
        if let Err(error) = plans(&text) {
            prop_assert!(!error.to_string().is_empty());
        }
    }
}
