//! Changes a RON file to hold another level, and keeps all else that its author wrote.

mod align;
mod patch;

#[cfg(test)]
mod tests;

use std::ops::Range;

use ron::value::RawValue;

use self::patch::{Item, Patch, tokens};
use super::write::{MAP, Value, fields, quoted};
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
    let raws = [raw.name, raw.author, raw.tip, raw.theme, raw.keys, Some(raw.map), raw.scenery, raw.hints, raw.idea];
    let values = raws.map(|raw| raw.map(span));
    let items = |list: &RawValue| {
        let mut items: Vec<Item> = Vec::new();
        for item in list.into_rust::<Vec<&RawValue>>().ok()? {
            let from = items.last().map_or(span(list).start, |above| above.span.end);
            items.push(Item { lead: tokens(&source.text, from).next()? + 1, span: span(item) });
        }
        Some(items)
    };
    let (mut patch, mut at_the_end) = (Patch::new(&source.text), Vec::new());

    for (index, ((field, value), (_, old_value))) in fields(new).into_iter().zip(fields(old)).enumerate() {
        match (raws[index], &value, &old_value) {
            _ if value == old_value => {}
            (Some(raw), ..) if index == MAP => change_rows(&mut patch, &items(raw)?, &old.plan, &new.plan),
            (Some(raw), Value::List(new), Value::List(old)) if !old.is_empty() => {
                change_items(&mut patch, &items(raw)?, old, new);
            }
            (Some(raw), Value::List(new), _) => patch.replace(span(raw).start + 1..span(raw).start + 1, new.join(", ")),
            (Some(raw), ..) => patch.replace(span(raw), value.on_one_line()),
            (None, ..) => {
                let text = format!("{field}: {}", value.on_one_line());
                match values[index..].iter().flatten().next() {
                    _ if value.is_empty() => {}
                    Some(next) => patch.insert_before(&field_of(&source.text, next, &values)?, &text),
                    None => at_the_end.push(text),
                }
            }
        }
    }
    if !at_the_end.is_empty() {
        let last = values.iter().flatten().max_by_key(|value| value.end)?;
        patch.append(&field_of(&source.text, last, &values)?, &at_the_end);
    }
    Some(patch.apply())
}

/// Item by item, so that the comments between them stay.
fn change_items(patch: &mut Patch, items: &[Item], old: &[String], new: &[String]) {
    for (index, item) in items.iter().enumerate() {
        match new.get(index) {
            Some(text) if *text == old[index] => {}
            Some(text) => patch.replace(item.span.clone(), text.clone()),
            None => patch.remove(item),
        }
    }
    if new.len() > items.len() {
        patch.append(&items[items.len() - 1], &new[items.len()..]);
    }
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
