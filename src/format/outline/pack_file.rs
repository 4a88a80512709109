//! Takes a pack file apart into its outline, and writes it again. A comment stays with its level or its chapter.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use ron::value::RawValue;

use super::{Chapter, Cover, Files, Outline, Sheet};
use crate::format::levels::ron_levels;
use crate::format::pack::PackInfo;
use crate::format::ron_level::raw;
use crate::format::ron_pack::{RawChapter, RawPack};
use crate::format::ron_tokens::outside_comments;
use crate::format::write::quoted;
use crate::format::{Diagnostic, Format, PackEdit, Source, Story, check_size, edit_pack, without_numbered_name};
use crate::rules::Level;

const INDENT: &str = "    ";

pub(super) fn read(path: &Path) -> Result<(Outline, Files), Diagnostic> {
    let bytes = Source::read_bytes(path)?;
    let source = Source::decode(path, bytes.clone())?;
    let not_a_pack = || Diagnostic::new(format!("{} is not a pack", path.display()));
    let parsed: Vec<_> = source.levels().collect::<Result<_, _>>()?;
    let info = parsed.first().and_then(|first| first.pack_info.clone()).filter(|_| source.can_become_ron());
    let (info, pack) = info.zip(raw::<RawPack>(&source.text).ok()).ok_or_else(not_a_pack)?;
    let mut levels = parsed.iter().enumerate().map(|(index, it)| without_numbered_name(&it.level, index));
    let (items, last_comments) = items(&source, pack.chapters).ok_or_else(not_a_pack)?;
    let chapters = items.into_iter().map(|(text, comments)| chapter(&source, text, comments, &mut levels));
    let mut chapters: Vec<_> = chapters.collect::<Option<_>>().ok_or_else(not_a_pack)?;
    chapters.last_mut().into_iter().for_each(|last| last.comments.extend(last_comments.iter().cloned()));
    let list = span(&source, pack.chapters);
    let around = [&source.text[..list.start], &source.text[list.end..]].map(String::from);
    let cover = Cover { name: info.pack.clone(), author: info.author.clone(), around };
    Ok((Outline { chapters, cover: Some(cover) }, Files::from([(path.into(), bytes.into())])))
}

fn span(source: &Source, value: &RawValue) -> Range<usize> {
    source.span(value.trim().get_ron())
}

/// Returns the text of each item of a list with the comments that belong to it, and any comments after the last.
fn items<'a>(source: &Source, list: &'a RawValue) -> Option<(Vec<(&'a str, Vec<String>)>, Vec<String>)> {
    let (whole, values) = (span(source, list), list.into_rust::<Vec<&RawValue>>().ok()?);
    let (mut items, mut end): (Vec<(_, Vec<_>)>, _) = (Vec::new(), whole.start);
    let mut comments_up_to = |next: Range<usize>, items: &mut Vec<(&str, Vec<String>)>| {
        let gap = &source.text[std::mem::replace(&mut end, next.end)..next.start];
        // A comment on the line where an item ends is about that item.
        let line_end = outside_comments(gap, 0).find(|&(_, symbol)| symbol == '\n').map(|(at, _)| at + 1);
        match items.last_mut().zip(line_end) {
            Some(((_, own), line_end)) => {
                own.extend(comments(&gap[..line_end]));
                comments(&gap[line_end..])
            }
            None => comments(gap),
        }
    };
    for value in values {
        let above = comments_up_to(span(source, value), &mut items);
        items.push((value.trim().get_ron(), above));
    }
    let last = comments_up_to(whole.end..whole.end, &mut items);
    Some((items, last))
}

/// Returns the comments in a text that holds no strings.
fn comments(text: &str) -> Vec<String> {
    let (mut comments, mut end) = (Vec::new(), 0);
    for (at, length) in outside_comments(text, 0).map(|(at, symbol)| (at, symbol.len_utf8())).chain([(text.len(), 0)]) {
        comments.extend((at > end).then(|| text[end..at].trim_end().to_owned()));
        end = at + length;
    }
    comments
}

fn chapter(
    source: &Source,
    text: &str,
    mut own_comments: Vec<String>,
    levels: &mut impl Iterator<Item = Level>,
) -> Option<Chapter> {
    let RawChapter { name, opening, closing, levels: main, side_jobs } = raw(text).ok()?;
    let mut values =
        Vec::from_iter([name, opening, closing, main, side_jobs].into_iter().flatten().map(|it| span(source, it)));
    values.sort_by_key(|value| value.start);
    let Range { start: mut end, end: last } = source.span(text);
    for value in values.into_iter().chain(std::iter::once(last..last)) {
        own_comments.extend(comments(&source.text[std::mem::replace(&mut end, value.end)..value.start]));
    }
    let mut sheets = Vec::new();
    for (list, is_side_job) in [(main, false), (side_jobs, true)] {
        let Some(list) = list else { continue };
        let (items, last_comments) = items(source, list)?;
        own_comments.extend(last_comments);
        for (text, above) in items {
            let text = String::from_iter(above.iter().map(|comment| format!("{comment}\n{}", INDENT.repeat(4)))) + text;
            sheets.push(Sheet {
                level: Arc::new(levels.next()?),
                is_side_job,
                bytes: text.into_bytes().into(),
                file: None,
            });
        }
    }
    let [name, opening, closing] =
        [name, opening, closing].map(|it| it.map_or(Ok(String::new()), RawValue::into_rust).ok());
    let story = Story { opening: opening?, closing: closing? };
    Some(Chapter { name: name?, story, sheets, comments: own_comments, folder: None })
}

pub(super) fn files(cover: &Cover, chapters: &[Chapter], path: &Path) -> Result<Files, Diagnostic> {
    let [before, after] = &cover.around;
    let list = format!("[\n{}{INDENT}]", String::from_iter(chapters.iter().map(chapter_text))).replace("\r\n", "\n");
    let list = if before.contains("\r\n") { list.replace('\n', "\r\n") } else { list };
    let source = Source::new(path.display().to_string(), [before, list.as_str(), after].concat(), Format::Ron);
    check_size(&source.text, "the pack would be")?;
    let written = PackInfo::clone(&ron_levels(&source)?[0].pack_info.clone().unwrap_or_default());
    let wanted = PackInfo { pack: cover.name.clone(), author: cover.author.clone(), ..written.clone() };
    let text = if wanted == written { source.text } else { edit_pack(&source, 0, &PackEdit::Retitle(wanted))?.0 };
    Ok(Files::from([(path.into(), text.into_bytes().into())]))
}

fn chapter_text(Chapter { name, story, sheets, comments, .. }: &Chapter) -> String {
    let line = |depth: usize, text: &str| format!("{}{text}\n", INDENT.repeat(depth));
    let mut text = String::from_iter(comments.iter().map(|comment| line(2, comment))) + &line(2, "(");
    let fields = [("name", name), ("opening", &story.opening), ("closing", &story.closing)];
    text.extend(
        fields.iter().filter(|(_, it)| !it.is_empty()).map(|(field, it)| line(3, &format!("{field}: {},", quoted(it)))),
    );
    for list in sheets.chunk_by(|a, b| a.is_side_job == b.is_side_job) {
        text += &line(3, if list[0].is_side_job { "side_jobs: [" } else { "levels: [" });
        text.extend(list.iter().map(|sheet| line(4, &(nested(&String::from_utf8_lossy(&sheet.bytes)) + ","))));
        text += &line(3, "],");
    }
    text + &line(2, "),")
}

/// Indents a level that is new, which is told by its last line end. One that came from the file is indented already.
fn nested(text: &str) -> String {
    text.strip_suffix('\n').map_or(text.into(), |new| new.replace('\n', &format!("\n{}", INDENT.repeat(4))))
}
