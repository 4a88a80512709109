//! Edits the structure of a pack file: retitles it, adds chapters, and adds, moves and removes levels.

use ron::value::RawValue;

use super::patch::{Item, Patch};
use super::{Field, change_fields, items, layout_error, span};
use crate::format::levels::ron_levels;
use crate::format::pack::PackInfo;
use crate::format::ron_level::raw;
use crate::format::ron_pack::{RawChapter, RawPack, Slot};
use crate::format::write::{Value, nested_text, quoted};
use crate::format::{Diagnostic, Source};
use crate::rules::Level;

/// A change to a pack. Each is made relative to one of its levels, called "this level" below.
#[derive(Clone, Debug, PartialEq)]
pub enum PackEdit {
    /// Sets the pack's name, its author, and the title and story of this level's chapter.
    Retitle(PackInfo),
    AddAfter(Level),
    /// Adds a chapter after this level's chapter, with the given title and the given level in it.
    AddChapter(String, Level),
    /// Moves this level past its neighbour, or into the neighbour's list if that is another chapter or the side jobs.
    Move {
        later: bool,
    },
    Remove,
}

/// Applies `edit` at the level at `index`. Returns the new text, and the index of the level to show next.
pub fn edit_pack(source: &Source, index: usize, edit: &PackEdit) -> Result<(String, usize), Diagnostic> {
    let old = ron_levels(source)?;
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
    let edited = old.get(index).and_then(|level| edited(source, index, level.pack_info.as_deref()?, edit));
    let reads_back = |(text, _): &(String, usize)| {
        ron_levels(&Source::new(&source.name, text.clone(), source.format)).is_ok_and(|new| new.len() == count)
    };
    edited.filter(reads_back).map(|(text, index)| (text, index.min(count - 1))).ok_or_else(|| layout_error(source))
}

fn edited(source: &Source, index: usize, pack_info: &PackInfo, edit: &PackEdit) -> Option<(String, usize)> {
    let (pack, mut patch) = (raw::<RawPack>(&source.text).ok()?, Patch::new(&source.text));
    let slots = pack.slots().ok()?;
    let item =
        |list: &RawValue, it: &RawValue| items(source, list)?.into_iter().find(|item| item.span == span(source, it));
    let level_item = |slot: &Slot| item(slot.list, slot.level);
    let (slot, here) = (&slots[index], level_item(&slots[index])?);
    let is_same = |a: &RawValue, b: &RawValue| span(source, a) == span(source, b);
    let next = match edit {
        PackEdit::Retitle(new) => {
            retitle(&mut patch, source, &pack, slot.chapter, [pack_info, new])?;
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

fn retitle(
    patch: &mut Patch,
    source: &Source,
    pack: &RawPack,
    chapter: &RawValue,
    old_and_new: [&PackInfo; 2],
) -> Option<()> {
    let field = |name, raw, text: fn(&PackInfo) -> &str| {
        let [old, new] = old_and_new.map(|pack_info| Value::Text(text(pack_info).into()));
        Field { name, raw, old, new }
    };
    let unchanged = |raw| field("", raw, |_| "");
    let of_pack = [
        field("name", pack.name, |it| &it.pack),
        field("author", pack.author, |it| &it.author),
        unchanged(Some(pack.chapters)),
    ];
    change_fields(patch, source, 0, &of_pack)?;
    let RawChapter { name, opening, closing, levels, side_jobs } = raw(chapter.trim().get_ron()).ok()?;
    let of_chapter = [
        field("name", name, |it| &it.chapter),
        field("opening", opening, |it| &it.story.opening),
        field("closing", closing, |it| &it.story.closing),
        unchanged(levels),
        unchanged(side_jobs),
    ];
    change_fields(patch, source, span(source, chapter).start, &of_chapter)
}

fn chapter_text(name: &str, level: &Level, indent: &str, newline: &str) -> String {
    let level = nested_text(level, &format!("{indent}        "), newline);
    let lines =
        ["(", &format!("    name: {},", quoted(name)), "    levels: [", &format!("        {level},"), "    ],", ")"];
    lines.join(&format!("{newline}{indent}"))
}

/// Moves `item`, with the comment lines above it, to just after or just before `other`.
fn relocate(patch: &mut Patch, item: &Item, other: &Item, after: bool) {
    let (item, text) = patch.with_comments(item);
    patch.remove(&item);
    if after { patch.append(other, &[text.into()]) } else { patch.insert_before(other, text) }
}
