//! Changes to a pack file beyond those within one of its levels.

use ron::value::RawValue;

use super::patch::{Item, Patch};
use super::{Field, change_fields, harm, items, span};
use crate::format::pack::Shelf;
use crate::format::ron_level::{self, raw};
use crate::format::ron_pack::{RawChapter, RawPack, Slot};
use crate::format::write::{Value, nested_text, quoted};
use crate::format::{Diagnostic, Source};
use crate::rules::Level;

/// Each is made at one of the pack's levels.
#[derive(Clone, Debug, PartialEq)]
pub enum PackEdit {
    /// Names the pack, its author and this level's chapter.
    Retitle(Shelf),
    AddAfter(Level),
    /// After this level's chapter, one of this title with this level in it.
    AddChapter(String, Level),
    /// Past its neighbour, or into the neighbour's chapter.
    Move {
        later: bool,
    },
    Remove,
}

/// The new text, and the level to go on with.
pub fn edit_pack(source: &Source, index: usize, edit: &PackEdit) -> Result<(String, usize), Diagnostic> {
    let old = ron_level::parse(source)?;
    let count = match edit {
        PackEdit::AddAfter(_) | PackEdit::AddChapter(..) => old.len() + 1,
        PackEdit::Remove if old.len() == 1 => return Err(Diagnostic::new("a pack needs at least one level")),
        PackEdit::Remove => old.len() - 1,
        PackEdit::Retitle(_) | PackEdit::Move { .. } => old.len(),
    };
    if let PackEdit::Move { later } = *edit
        && index == if later { count - 1 } else { 0 }
    {
        return Err(Diagnostic::new(format!("this is the {} level already", if later { "last" } else { "first" })));
    }
    let edited = old.get(index).and_then(|level| edited(source, index, level.shelf.as_deref()?, edit));
    let reads_back = |(text, _): &(String, usize)| {
        ron_level::parse(&Source::new(&source.name, text.clone(), source.format)).is_ok_and(|new| new.len() == count)
    };
    edited.filter(reads_back).map(|(text, index)| (text, index.min(count - 1))).ok_or_else(|| harm(source))
}

fn edited(source: &Source, index: usize, shelf: &Shelf, edit: &PackEdit) -> Option<(String, usize)> {
    let (pack, mut patch) = (raw::<RawPack>(&source.text).ok()?, Patch::new(&source.text));
    let slots = pack.slots().ok()?;
    let item =
        |list: &RawValue, it: &RawValue| items(source, list)?.into_iter().find(|item| item.span == span(source, it));
    let level_item = |slot: &Slot| item(slot.list, slot.level);
    let (slot, here) = (&slots[index], level_item(&slots[index])?);
    let is_same = |a: &RawValue, b: &RawValue| span(source, a) == span(source, b);
    let next = match edit {
        PackEdit::Retitle(new) => {
            retitle(&mut patch, source, &pack, slot.chapter, [shelf, new])?;
            index
        }
        PackEdit::AddAfter(level) => {
            patch.append(&here, &[nested_text(level, patch.indent(&here), patch.newline)]);
            index + 1
        }
        PackEdit::AddChapter(name, level) => {
            let chapter = item(pack.chapters, slot.chapter)?;
            patch.append(&chapter, &[chapter_text(name, level, patch.indent(&chapter), patch.newline)]);
            slots.iter().rposition(|other| is_same(other.chapter, slot.chapter))? + 1
        }
        &PackEdit::Move { later } => {
            let there = index.checked_add_signed(if later { 1 } else { -1 })?;
            let other = level_item(slots.get(there)?)?;
            let stays_in_list = is_same(slot.list, slots[there].list);
            relocate(&mut patch, &here, &other, later == stays_in_list);
            if stays_in_list { there } else { index }
        }
        PackEdit::Remove => {
            patch.remove(&here);
            index
        }
    };
    Some((patch.apply(), next))
}

fn retitle(patch: &mut Patch, source: &Source, pack: &RawPack, chapter: &RawValue, shelves: [&Shelf; 2]) -> Option<()> {
    let field = |name, raw, text: fn(&Shelf) -> &str| {
        let [old, new] = shelves.map(|shelf| Value::Text(text(shelf).into()));
        Field { name, raw, old, new }
    };
    let unchanged = |raw| field("", raw, |_| "");
    let of_pack = [
        field("name", pack.name, |it| &it.pack),
        field("author", pack.author, |it| &it.author),
        unchanged(Some(pack.chapters)),
    ];
    change_fields(patch, source, 0, &of_pack)?;
    let RawChapter { name, levels, side_jobs } = raw(chapter.trim().get_ron()).ok()?;
    let of_chapter = [field("name", name, |it| &it.chapter), unchanged(levels), unchanged(side_jobs)];
    change_fields(patch, source, span(source, chapter).start, &of_chapter)
}

fn chapter_text(name: &str, level: &Level, indent: &str, newline: &str) -> String {
    let level = nested_text(level, &format!("{indent}        "), newline);
    let lines =
        ["(", &format!("    name: {},", quoted(name)), "    levels: [", &format!("        {level},"), "    ],", ")"];
    lines.join(&format!("{newline}{indent}"))
}

/// Puts an item, with the comments that lead up to it, after or before another.
fn relocate(patch: &mut Patch, item: &Item, other: &Item, after: bool) {
    let (item, text) = patch.with_comments(item);
    patch.remove(&item);
    if after { patch.append(other, &[text.into()]) } else { patch.insert_before(other, text) }
}
