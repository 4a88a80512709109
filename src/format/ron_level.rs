//! Reads a level written in RON.

use std::ops::Range;

use ron::error::SpannedError;
use ron::value::RawValue;
use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::ron_errors::{EXAMPLE, TOO_MANY_ROWS, syntax_error};
use super::rows::SpannedText;
use super::{Diagnostic, ParsedLevel, Source};
use crate::rules::{Keys, Level, MAX_SIDE, Plan, Theme};

#[derive(Deserialize)]
#[serde(rename = "Level", deny_unknown_fields)]
pub(super) struct Fields {
    #[serde(default)]
    name: String,
    #[serde(default)]
    author: String,
    #[serde(default)]
    brief: String,
    #[serde(default)]
    tip: String,
    #[serde(default)]
    keys: String,
    #[serde(deserialize_with = "rows")]
    map: Vec<String>,
    #[serde(default)]
    loot: Vec<String>,
    #[serde(default)]
    hints: Vec<String>,
    #[serde(default)]
    idea: String,
    #[serde(default)]
    solution: String,
    #[serde(default)]
    theme: String,
    #[serde(default)]
    scenery: Vec<(String, u32, u32)>,
}

/// Reads a map's rows, and stops as soon as there are too many, because a file can hold millions.
fn rows<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    struct Rows;

    impl<'de> Visitor<'de> for Rows {
        type Value = Vec<String>;

        fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
            formatter.write_str("a sequence")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Vec<String>, A::Error> {
            let rows = std::iter::from_fn(|| list.next_element().transpose()).take(MAX_SIDE + 1);
            let rows: Vec<String> = rows.collect::<Result<_, _>>()?;
            if rows.len() > MAX_SIDE { Err(A::Error::custom(TOO_MANY_ROWS)) } else { Ok(rows) }
        }
    }

    deserializer.deserialize_seq(Rows)
}

/// A level's [`Fields`] as slices of the source, because parsed values do not know where they were written.
#[derive(Deserialize)]
#[serde(rename = "Level")]
pub(super) struct RawFields<'a> {
    #[serde(borrow, default)]
    pub name: Option<&'a RawValue>,
    #[serde(borrow, default)]
    pub author: Option<&'a RawValue>,
    #[serde(borrow, default)]
    pub brief: Option<&'a RawValue>,
    #[serde(borrow, default)]
    pub tip: Option<&'a RawValue>,
    #[serde(borrow, default)]
    pub keys: Option<&'a RawValue>,
    pub map: &'a RawValue,
    #[serde(borrow, default)]
    pub loot: Option<&'a RawValue>,
    #[serde(borrow, default)]
    pub hints: Option<&'a RawValue>,
    #[serde(borrow, default)]
    pub idea: Option<&'a RawValue>,
    #[serde(borrow, default)]
    pub solution: Option<&'a RawValue>,
    #[serde(borrow, default)]
    pub theme: Option<&'a RawValue>,
    #[serde(borrow, default)]
    pub scenery: Option<&'a RawValue>,
}

/// Parses `text`, which is a slice of a source, into raw values that still point into that source.
pub(super) fn raw<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, SpannedError> {
    ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME).from_str(text)
}

/// Checks the `fields` that were parsed from `text`, and builds the level. `untitled` is its name if it has none.
pub(super) fn checked(source: &Source, fields: &Fields, text: &str, untitled: &str) -> Result<ParsedLevel, Diagnostic> {
    let explain = |error| syntax_error(source, error);
    let raw: RawFields = raw(text).map_err(explain)?;
    let raw_rows: Vec<&RawValue> = raw.map.into_rust().map_err(explain)?;
    let written = |text, raw: &RawValue| SpannedText { source, text, span: between_quotes(source, raw) };

    let width = fields.map.first().map_or(0, String::len);
    if width == 0 {
        let map = source.span(raw.map.trim().get_ron());
        let span = raw_rows.first().map_or(map, |row| between_quotes(source, row));
        return Err(source.error(span, "the map has no tiles in its first row").help(EXAMPLE));
    }
    let mut rows = Vec::new();
    for (text, raw) in fields.map.iter().zip(raw_rows) {
        let row = written(text, raw);
        row.check_row(width, "the first row has")?;
        rows.push(row.span);
    }
    let keys = raw.keys.map(|raw| written(&fields.keys, raw));
    let props: Vec<(&RawValue, u32, u32)> = raw.scenery.map_or(Ok(Vec::new()), RawValue::into_rust).map_err(explain)?;
    let prop_spans = props.iter().map(|(name, ..)| between_quotes(source, name)).collect();
    let props = fields.scenery.iter().zip(props).map(|((name, ..), (raw, x, y))| written(name, raw).prop_at(x, y));
    let level = Level {
        keys: keys.as_ref().map_or(Ok(Keys::NONE), SpannedText::keys)?,
        plan: Plan::from_symbols(width, fields.map.concat().into_bytes()),
        name: if fields.name.trim().is_empty() { untitled.into() } else { fields.name.clone() },
        author: fields.author.clone(),
        brief: fields.brief.clone(),
        tip: fields.tip.clone(),
        loot: fields.loot.clone(),
        hints: fields.hints.clone(),
        idea: fields.idea.clone(),
        solution: fields.solution.clone(),
        theme: raw.theme.map_or(Ok(Theme::default()), |raw| written(&fields.theme, raw).theme())?,
        scenery: props.collect::<Result<_, _>>()?,
    };
    let solution_span = raw.solution.map(|raw| between_quotes(source, raw));
    let loot_span = raw.loot.map(|list| source.span(list.trim().get_ron()));
    ParsedLevel { solution_span, loot_span, prop_spans, ..ParsedLevel::new(level, rows, keys) }
        .with_guards_counted(source)
}

fn between_quotes(source: &Source, string: &RawValue) -> Range<usize> {
    let literal = string.trim().get_ron();
    let inner = literal.split_once('"').and_then(|(_, rest)| rest.rsplit_once('"'));
    source.span(inner.map_or(literal, |(inner, _)| inner))
}
