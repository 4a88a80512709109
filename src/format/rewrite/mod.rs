//! Saves changes into an existing RON file, and keeps the comments and layout that its author wrote.

mod align;
mod pack;
mod patch;

#[cfg(test)]
mod tests;

use std::ops::Range;

use ron::value::RawValue;

pub use self::pack::{PackEdit, edit_pack};
use self::patch::{Item, Patch};
use super::ron_level::{RawFields, raw};
use super::ron_pack::RawPack;
use super::ron_tokens::tokens;
use super::write::{Value, fields};
use super::{Diagnostic, Source};
use crate::format::levels::ron_levels;
use crate::rules::Level;

/// A field with its old and new values. `raw` is its text in the file, or `None` if the file leaves it out.
struct Field<'a> {
    name: &'static str,
    raw: Option<&'a RawValue>,
    old: Value,
    new: Value,
}

/// Returns the text of `source` with its level at `index` changed to `level`. Only values that differ are rewritten.
/// It fails unless the new text reads back as `level`, though a blank name may read back as the default name.
pub fn rewrite(source: &Source, index: usize, level: &Level) -> Result<String, Diagnostic> {
    let old = ron_levels(source)?;
    let reads_back = |new: &Source| {
        let Some(read) = ron_levels(new).ok().and_then(|all| all.into_iter().nth(index)) else { return false };
        let name = if level.name.trim().is_empty() { &read.level.name } else { &level.name };
        read.level == Level { name: name.clone(), ..level.clone() }
    };
    let text = old.get(index).and_then(|old| match old.pack_info {
        Some(_) => {
            let slots = raw::<RawPack>(&source.text).ok()?.slots().ok()?;
            patched(source, slots.get(index)?.level.trim().get_ron(), &old.level, level)
        }
        None => patched(source, &source.text, &old.level, level),
    });
    let new = text.map(|text| Source::new(&source.name, text, source.format));
    new.filter(reads_back).map(|new| new.text).ok_or_else(|| layout_error(source))
}

fn layout_error(source: &Source) -> Diagnostic {
    Diagnostic::new(format!("cannot change {} without harm to its layout", source.name))
        .help("save the level under another name")
}

/// Returns the whole source with `old` changed to `new`. `text` is the slice of the source that holds `old`.
fn patched(source: &Source, text: &str, old: &Level, new: &Level) -> Option<String> {
    let RawFields { name, author, brief, tip, theme, keys, map, scenery, loot, hints, idea, solution } =
        raw(text).ok()?;
    let raws = [name, author, brief, tip, theme, keys, Some(map), scenery, loot, hints, idea, solution];
    let all = raws.into_iter().zip(fields(old)).zip(fields(new));
    let all: Vec<_> = all.map(|((raw, (name, old)), (_, new))| Field { name, raw, old, new }).collect();
    let mut patch = Patch::new(&source.text);
    change_fields(&mut patch, source, source.span(text).start, &all)?;
    Some(patch.apply())
}

fn span(source: &Source, raw: &RawValue) -> Range<usize> {
    source.span(raw.trim().get_ron())
}

fn items(source: &Source, list: &RawValue) -> Option<Vec<Item>> {
    let mut items: Vec<Item> = Vec::new();
    for item in list.into_rust::<Vec<&RawValue>>().ok()? {
        let from = items.last().map_or(span(source, list).start, |above| above.span.end);
        items.push(Item { lead: tokens(&source.text, from).next()? + 1, span: span(source, item) });
    }
    Some(items)
}

/// Updates the fields of the struct that begins at `start`. A new field is inserted according to the order of `fields`.
fn change_fields(patch: &mut Patch, source: &Source, start: usize, fields: &[Field]) -> Option<()> {
    let values: Vec<_> = fields.iter().map(|field| field.raw.map(|raw| span(source, raw))).collect();
    let whole = |value: &Range<usize>| {
        let ends = values.iter().flatten().map(|other| other.end).filter(|&end| end <= value.start);
        let before = tokens(&source.text, ends.max().unwrap_or(start)).take_while(|&at| at < value.start);
        let lead = before.filter(|&at| source.text[at..].starts_with([',', '('])).last()? + 1;
        Some(Item { lead, span: tokens(&source.text, lead).next()?..value.end })
    };
    let mut at_the_end = Vec::new();
    for (index, Field { name, raw, old, new }) in fields.iter().enumerate().filter(|(_, it)| it.old != it.new) {
        match (raw, old, new) {
            (Some(raw), Value::List(old), Value::List(new)) if !old.is_empty() => {
                change_items(patch, &items(source, raw)?, old, new);
            }
            (Some(raw), _, Value::List(new)) => patch.insert(span(source, raw).start + 1, new.join(", ")),
            (Some(raw), ..) => patch.replace(span(source, raw), new.on_one_line()),
            (None, ..) if new.is_empty() => {}
            (None, ..) => {
                let text = format!("{name}: {}", new.on_one_line());
                match values[index..].iter().flatten().next() {
                    Some(next) => patch.insert_before(&whole(next)?, &text),
                    None => at_the_end.push(text),
                }
            }
        }
    }
    if !at_the_end.is_empty() {
        patch.append(&whole(values.iter().flatten().max_by_key(|value| value.end)?)?, &at_the_end);
    }
    Some(())
}

/// Changes a list one item at a time, so that the comments between its items are kept.
fn change_items(patch: &mut Patch, items: &[Item], old: &[String], new: &[String]) {
    let mut written = 0;
    for ((item, old), place) in items.iter().zip(old).zip(align::places(old, new)) {
        let Some(place) = place else {
            patch.remove(item);
            continue;
        };
        new[written..place].iter().for_each(|gained| patch.insert_before(item, gained));
        if new[place] != *old {
            patch.replace(item.span.clone(), new[place].clone());
        }
        written = place + 1;
    }
    if written < new.len() {
        patch.append(&items[items.len() - 1], &new[written..]);
    }
}
