//! Reads a level written in RON.

use std::ops::Range;

use ron::error::{Position, SpannedError};
use ron::value::RawValue;
use serde::Deserialize;

use super::look::SCENERY;
use super::rows::{Written, too_large};
use super::{Diagnostic, ParsedLevel, Source};
use crate::rules::{Keys, Level, MAX_SIDE, Plan, Theme};

const EXAMPLE: &str = r#"a level looks like `Level(name: "First", map: ["***", ".$*", "***"])`"#;

#[derive(Deserialize)]
#[serde(rename = "Level", deny_unknown_fields)]
struct Fields {
    #[serde(default)]
    name: String,
    #[serde(default)]
    author: String,
    #[serde(default)]
    tip: String,
    #[serde(default)]
    keys: String,
    map: Vec<String>,
    #[serde(default)]
    hints: Vec<String>,
    #[serde(default)]
    idea: String,
    #[serde(default)]
    theme: String,
    #[serde(default)]
    scenery: Vec<(String, u32, u32)>,
}

/// The same fields as source text, since parsed values do not know where they were written.
#[derive(Deserialize)]
#[serde(rename = "Level")]
pub(super) struct RawFields<'a> {
    #[serde(borrow, default)]
    pub name: Option<&'a RawValue>,
    #[serde(borrow, default)]
    pub author: Option<&'a RawValue>,
    #[serde(borrow, default)]
    pub tip: Option<&'a RawValue>,
    #[serde(borrow, default)]
    pub keys: Option<&'a RawValue>,
    pub map: &'a RawValue,
    #[serde(borrow, default)]
    pub hints: Option<&'a RawValue>,
    #[serde(borrow, default)]
    pub idea: Option<&'a RawValue>,
    #[serde(borrow, default)]
    pub theme: Option<&'a RawValue>,
    #[serde(borrow, default)]
    pub scenery: Option<&'a RawValue>,
}

impl<'a> RawFields<'a> {
    pub fn of(source: &'a Source) -> Result<Self, SpannedError> {
        ron::Options::default()
            .with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME)
            .from_str(&source.text)
    }
}

pub(super) fn parse(source: &Source) -> Result<ParsedLevel, Diagnostic> {
    let explain = |error| syntax_error(source, error);
    let fields: Fields = ron::from_str(&source.text).map_err(explain)?;
    let raw = RawFields::of(source).map_err(explain)?;
    let raw_rows: Vec<&RawValue> = raw.map.into_rust().map_err(explain)?;
    let written = |text, raw: &RawValue| Written { source, text, span: between_quotes(source, raw) };

    let width = fields.map.first().map_or(0, String::len);
    if width == 0 {
        let map = source.span(raw.map.trim().get_ron());
        let span = raw_rows.first().map_or(map, |row| between_quotes(source, row));
        return Err(source.error(span, "the map has no tiles in its first row").mend(EXAMPLE));
    }
    let mut rows = Vec::new();
    for (text, raw) in fields.map.iter().zip(raw_rows) {
        let row = written(text, raw);
        if rows.len() == MAX_SIDE {
            return Err(too_large(row.error(format!("this map has {} rows", fields.map.len()))));
        }
        row.check_row(width, "the first row has")?;
        rows.push(row.span);
    }
    let keys = raw.keys.map(|raw| written(&fields.keys, raw));
    let props: Vec<(&RawValue, u32, u32)> = raw.scenery.map_or(Ok(Vec::new()), RawValue::into_rust).map_err(explain)?;
    let props = fields.scenery.iter().zip(props).map(|((name, ..), (raw, x, y))| written(name, raw).prop_at(x, y));
    let level = Level {
        keys: keys.as_ref().map_or(Ok(Keys::NONE), Written::keys)?,
        plan: Plan::from_symbols(width, fields.map.concat().into_bytes()),
        name: if fields.name.trim().is_empty() { source.stem().into_owned() } else { fields.name.clone() },
        author: fields.author.clone(),
        tip: fields.tip.clone(),
        hints: fields.hints.clone(),
        idea: fields.idea.clone(),
        theme: raw.theme.map_or(Ok(Theme::default()), |raw| written(&fields.theme, raw).theme())?,
        scenery: props.collect::<Result<_, _>>()?,
    };
    Ok(ParsedLevel { level, rows, keys_span: keys.map(|keys| keys.span) })
}

fn between_quotes(source: &Source, string: &RawValue) -> Range<usize> {
    let literal = string.trim().get_ron();
    let inner = literal.split_once('"').and_then(|(_, rest)| rest.rsplit_once('"'));
    source.span(inner.map_or(literal, |(inner, _)| inner))
}

fn byte_offset(text: &str, position: Position) -> usize {
    let line: usize = text.split_inclusive('\n').take(position.line.saturating_sub(1)).map(str::len).sum();
    text[line..].char_indices().nth(position.col.saturating_sub(1)).map_or(text.len(), |(at, _)| line + at)
}

fn syntax_error(source: &Source, error: SpannedError) -> Diagnostic {
    use ron::Error;

    let text = &source.text;
    let (start, end) = (byte_offset(text, error.span.start), byte_offset(text, error.span.end));
    // ron's span covers what it read last. For most faults the cause is what comes next.
    let next = end..text.ceil_char_boundary(end + 1);
    let (rest, field) = (&text[end..], last_field(&text[..end]));
    let (span, message, mend): (_, String, String) = match &error.code {
        _ if text.trim().is_empty() => (0..0, "this file is empty".into(), EXAMPLE.into()),
        Error::NoSuchStructField { expected, found, .. } => {
            let lower = found.chars().take(20).collect::<String>().to_lowercase();
            let mend = match expected.iter().find(|field| strsim::damerau_levenshtein(field, &lower) <= 1) {
                Some(field) => format!("did you mean `{field}`?"),
                None => format!("the fields are `{}`", expected.join("`, `")),
            };
            (start..end, "a level has no such field".into(), mend)
        }
        Error::MissingStructField { .. } => (next, "this level has no `map`".into(), EXAMPLE.into()),
        Error::DuplicateStructField { field, .. } => {
            (start..end, format!("`{field}` is given twice"), "remove one of them".into())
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
        code if field == Some("scenery") && !matches!(code, Error::ExpectedComma | Error::TrailingCharacters) => {
            (next, "this is not a list of props".into(), SCENERY.into())
        }
        Error::ExpectedComma => (
            next,
            "expected a comma before this".into(),
            "end each row and field with `,`, and check that every `\"` and `[` above is closed".into(),
        ),
        Error::ExpectedString => (next, "expected text in double quotes".into(), string_mend(rest).into()),
        Error::ExpectedStringEnd => (next, "this text has no closing quote".into(), "end it with `\"`".into()),
        Error::InvalidEscape(_) => (start..end, "`\\` begins an escape".into(), "write `\\\\` for a backslash".into()),
        Error::ExpectedArray => {
            (next, "expected a list of rows".into(), r#"write the map as `["***", ".$*", "***"]`"#.into())
        }
        Error::ExpectedMapColon => (next, "expected `:`".into(), "write a field as `name: \"First\"`".into()),
        Error::TrailingCharacters => {
            (next, "the file goes on after the level".into(), "a file holds one level; comments begin with `//`".into())
        }
        code if rest.starts_with('#') || *code == Error::ExpectedAttribute => {
            let hash = text[..next.end].rfind('#').map_or(next, |at| at..at + 1);
            (hash, "`#` does not begin a comment".into(), "comments begin with `//`".into())
        }
        Error::ExpectedNamedStructLike(_) if rest.starts_with(|first: char| first.is_ascii_digit()) => {
            (next, "this looks like a contest file, not a RON level".into(), "end the file's name with `.txt`".into())
        }
        Error::ExpectedNamedStructLike(_) => (next, "expected `Level(`".into(), EXAMPLE.into()),
        other => (next, other.to_string(), EXAMPLE.into()),
    };
    source.error(span, message).mend(mend)
}

/// The field in whose value `text` ends. It only chooses among mends, so a name inside a string may mislead it.
fn last_field(text: &str) -> Option<&str> {
    let is_field =
        |word: &&str| ["name", "author", "tip", "keys", "map", "hints", "idea", "theme", "scenery"].contains(word);
    let before_colons = text.rmatch_indices(':').map(|(at, _)| text[..at].trim_end());
    before_colons.filter_map(|before| before.rsplit(|it: char| !it.is_ascii_lowercase()).next()).find(is_field)
}

fn string_mend(found: &str) -> &'static str {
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
