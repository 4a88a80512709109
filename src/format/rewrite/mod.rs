//! Changes a RON file to hold another level, and keeps all else that its author wrote.

mod align;
mod patch;

#[cfg(test)]
mod tests;

use std::ops::Range;

use ron::value::RawValue;

use self::patch::{Item, Patch, tokens};
use super::write::{quoted, text_fields};
use super::{Diagnostic, Source, ron_level};
use crate::rules::{Level, Plan};

/// The text of `source` with only those values changed in which `level` differs.
/// A blank name reads back as the file's name.
pub fn rewrite(source: &Source, level: &Level) -> Result<String, Diagnostic> {
    let old = ron_level::parse(source)?.level;
    let mut wanted = level.clone();
    if wanted.name.trim().is_empty() {
        wanted.name = source.stem().into_owned();
    }
    patched(source, &old, level)
        .map(|text| Source::new(&source.name, text, source.format))
        .filter(|new| ron_level::parse(new).is_ok_and(|parsed| parsed.level == wanted))
        .map(|new| new.text)
        .ok_or_else(|| {
            Diagnostic::new(format!("cannot change {} without harm to its layout", source.name))
                .mend("save the level under another name")
        })
}

fn patched(source: &Source, old: &Level, new: &Level) -> Option<String> {
    let raw = ron_level::RawFields::of(source).ok()?;
    let span = |raw: &RawValue| source.span(raw.trim().get_ron());
    let values = [raw.name, raw.author, raw.tip, raw.keys, Some(raw.map)].map(|raw| raw.map(span));
    let mut patch = Patch::new(&source.text);

    for (index, ((field, text), (_, old_text))) in text_fields(new).into_iter().zip(text_fields(old)).enumerate() {
        match &values[index] {
            _ if text == old_text => {}
            Some(value) => patch.replace(value.clone(), quoted(&text)),
            None if text.is_empty() => {}
            None => {
                let next = field_of(&source.text, values[index..].iter().flatten().next()?, &values)?;
                patch.insert_before(&next, &format!("{field}: {}", quoted(&text)));
            }
        }
    }

    let mut rows: Vec<Item> = Vec::new();
    for row in raw.map.into_rust::<Vec<&RawValue>>().ok()? {
        let from = rows.last().map_or(span(raw.map).start, |above| above.span.end);
        rows.push(Item { lead: tokens(&source.text, from).next()? + 1, span: span(row) });
    }
    change_rows(&mut patch, &rows, &old.plan, &new.plan);
    Some(patch.apply())
}

/// The whole of `field: value`, from where its value is.
fn field_of(text: &str, value: &Range<usize>, values: &[Option<Range<usize>>]) -> Option<Item> {
    let from = values.iter().flatten().map(|other| other.end).filter(|&end| end <= value.start).max().unwrap_or(0);
    let before = tokens(text, from).take_while(|&at| at < value.start);
    let lead = before.filter(|&at| text[at..].starts_with([',', '('])).last()? + 1;
    Some(Item { lead, span: tokens(text, lead).next()?..value.end })
}

fn change_rows(patch: &mut Patch, rows: &[Item], old: &Plan, new: &Plan) {
    let shift = align::rows_gained_above(old, new);
    let lines: Vec<String> = new.lines().collect();
    for line in lines.iter().take(shift.max(0) as usize) {
        patch.insert_before(&rows[0], &quoted(line));
    }
    for (index, (row, old_line)) in rows.iter().zip(old.lines()).enumerate() {
        match index.checked_add_signed(shift).and_then(|index| lines.get(index)) {
            Some(line) if *line == old_line => {}
            Some(line) => patch.replace(row.span.clone(), quoted(line)),
            None => patch.remove(row),
        }
    }
    let below: Vec<_> = lines.iter().skip(rows.len().saturating_add_signed(shift)).map(|line| quoted(line)).collect();
    if !below.is_empty() {
        patch.append(&rows[rows.len() - 1], &below);
    }
}
