//! Turns the RON parser's errors into messages that tell a level's author what is wrong and how to fix it.

use std::ops::Range;

use ron::error::{Position, SpannedError};

use super::look::SCENERY;
use super::rows::{describe, is_invisible, too_large};
use super::{Diagnostic, Source};

pub(super) const EXAMPLE: &str = r#"a level looks like `Level(name: "First", map: ["***", ".$*", "***"])`"#;
pub(super) const PACK_EXAMPLE: &str =
    r#"a pack looks like `Pack(name: "Mine", chapters: [(name: "One", levels: [Level(map: [".$"])])])`"#;
pub(super) const TOO_MANY_ROWS: &str = "this map has too many rows";
const FIELDS: [&str; 17] = [
    "name",
    "author",
    "brief",
    "tip",
    "keys",
    "map",
    "loot",
    "hints",
    "idea",
    "solution",
    "theme",
    "scenery",
    "chapters",
    "opening",
    "closing",
    "levels",
    "side_jobs",
];

fn byte_offset(text: &str, position: Position) -> usize {
    let line: usize = text.split_inclusive('\n').take(position.line.saturating_sub(1)).map(str::len).sum();
    text[line..].char_indices().nth(position.col.saturating_sub(1)).map_or(text.len(), |(at, _)| line + at)
}

pub(super) fn syntax_error(source: &Source, error: SpannedError) -> Diagnostic {
    use ron::Error;

    let text = &source.text;
    let (start, end) = (byte_offset(text, error.span.start), byte_offset(text, error.span.end));
    // ron's span covers what it read last. For most faults the cause is what comes next.
    let next = end..text.ceil_char_boundary(end + 1);
    let (rest, field) = (&text[end..], last_field(&text[..end]));
    if let Some(error) = invisible_character(source, start..end, &error.code) {
        return error;
    }
    let (span, message, help): (_, String, String) = match &error.code {
        _ if text.trim().is_empty() => (0..0, "this file is empty".into(), EXAMPLE.into()),
        Error::Message(message) if message == TOO_MANY_ROWS => {
            let close = text[..end].rfind('"').unwrap_or(end);
            let open = text[..close].rfind('"').map_or(close, |at| at + 1);
            return too_large(source.error(open..close, TOO_MANY_ROWS));
        }
        Error::NoSuchStructField { expected, found, outer } => {
            let lower = found.chars().take(20).collect::<String>().to_lowercase();
            let help = match expected.iter().find(|field| strsim::damerau_levenshtein(field, &lower) <= 1) {
                Some(field) => format!("did you mean `{field}`?"),
                None => format!("the fields are `{}`", expected.join("`, `")),
            };
            (start..end, format!("a {} has no such field", outer.as_deref().unwrap_or("level").to_lowercase()), help)
        }
        Error::MissingStructField { field: "chapters", .. } => {
            (next, "this pack has no `chapters`".into(), PACK_EXAMPLE.into())
        }
        Error::MissingStructField { .. } => (next, "this level has no `map`".into(), EXAMPLE.into()),
        Error::DuplicateStructField { field, .. } => {
            (start..end, format!("`{field}` is given twice"), "remove one of them".into())
        }
        Error::ExpectedDifferentStructName { expected: "Chapter", .. } => {
            (start..end, "expected a chapter".into(), PACK_EXAMPLE.into())
        }
        Error::ExpectedDifferentStructName { found, .. } if found.eq_ignore_ascii_case("pack") && field.is_none() => {
            (start..end, "expected `Pack(`".into(), PACK_EXAMPLE.into())
        }
        Error::ExpectedNamedStructLike("Chapter") => (next, "expected a chapter".into(), PACK_EXAMPLE.into()),
        Error::ExpectedArray if matches!(field, Some("chapters" | "levels" | "side_jobs")) => {
            (next, "expected a list in `[` and `]`".into(), PACK_EXAMPLE.into())
        }
        Error::ExpectedDifferentStructName { .. } => (start..end, "expected `Level(`".into(), EXAMPLE.into()),
        Error::ExpectedComma | Error::ExpectedArrayEnd | Error::ExpectedStructLikeEnd | Error::Eof
            if rest.trim().is_empty() =>
        {
            (next, "the file ends before the level does".into(), "close the map with `]` and the level with `)`".into())
        }
        Error::ExpectedArray if field == Some("hints") => {
            (next, "expected a list of hints".into(), r#"write them as `["A nudge.", "A push."]`"#.into())
        }
        Error::ExpectedArray if field == Some("loot") => (
            next,
            "expected a list of lines".into(),
            r#"write one for each document, as `["A will.", "A bill."]`"#.into(),
        ),
        code if field == Some("scenery") && !matches!(code, Error::ExpectedComma | Error::TrailingCharacters) => {
            (next, "this is not a list of props".into(), SCENERY.into())
        }
        Error::ExpectedComma => (
            next,
            "expected a comma before this".into(),
            "end each row and field with `,`, and check that every `\"` and `[` above is closed".into(),
        ),
        Error::ExpectedString => (next, "expected text in double quotes".into(), string_help(rest).into()),
        Error::ExpectedStringEnd => (next, "this text has no closing quote".into(), "end it with `\"`".into()),
        Error::InvalidEscape(_) => (start..end, "`\\` begins an escape".into(), "write `\\\\` for a backslash".into()),
        Error::ExpectedArray => {
            (next, "expected a list of rows".into(), r#"write the map as `["***", ".$*", "***"]`"#.into())
        }
        Error::ExpectedMapColon => (next, "expected `:`".into(), "write a field as `name: \"First\"`".into()),
        Error::TrailingCharacters => (
            next,
            "the file goes on after the level".into(),
            "a file holds one level or one `Pack`; comments begin with `//`".into(),
        ),
        code if rest.starts_with('#') || *code == Error::ExpectedAttribute => {
            let hash = text[..next.end].rfind('#').map_or(next, |at| at..at + 1);
            (hash, "`#` does not begin a comment".into(), "comments begin with `//`".into())
        }
        Error::ExpectedNamedStructLike(_) => (next, "expected `Level(`".into(), EXAMPLE.into()),
        other => (next, other.to_string(), EXAMPLE.into()),
    };
    source.error(span, message).help(help)
}

/// Returns an error if an invisible character stopped the parser. `read` is the span that the parser read last.
fn invisible_character(source: &Source, read: Range<usize>, code: &ron::Error) -> Option<Diagnostic> {
    use ron::Error::{ExpectedStringEnd, InvalidEscape, Message};

    let text = &source.text;
    let at = [read.end, read.start].into_iter().find_map(|from| {
        let rest = text[from..].trim_ascii_start();
        rest.starts_with(is_invisible).then_some(text.len() - rest.len())
    });
    // These errors arise inside quotes, where any character is allowed.
    let at = at.filter(|_| !matches!(code, ExpectedStringEnd | InvalidEscape(_) | Message(_)))?;
    let symbol = text[at..].chars().next()?;
    let error = source.error(at..at + symbol.len_utf8(), format!("{} stands here, outside quotes", describe(symbol)));
    Some(error.help("it often comes with text from a web page or a chat: type an ordinary space in its place"))
}

/// The last field that is named in `text`.
/// A name inside a string can mislead it, which is tolerable because it only chooses the wording of an error.
fn last_field(text: &str) -> Option<&str> {
    let is_field = |word: &&str| FIELDS.contains(word);
    let before_colons = text.rmatch_indices(':').map(|(at, _)| text[..at].trim_end());
    before_colons
        .filter_map(|before| before.rsplit(|it: char| !it.is_ascii_lowercase() && it != '_').next())
        .find(is_field)
}

fn string_help(found: &str) -> &'static str {
    if found.starts_with("Some") || found.starts_with("None") {
        "write just the text, without `Some(..)`, or leave the field out"
    } else if found.starts_with(['“', '”', '„', '‘', '\'']) {
        "use straight double quotes: `\"`"
    } else if found.starts_with(')') {
        "close the map with `]`"
    } else {
        "write it like `\"this\"`"
    }
}
