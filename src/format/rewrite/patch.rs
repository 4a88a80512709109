//! Inserts, replaces and removes items in the comma-separated lists of a RON text, matching the layout around them.

use std::ops::Range;

use crate::format::ron_tokens::{is_blank, outside_comments, tokens};

/// One item of a comma-separated list: a field, a row, a level or a chapter.
pub struct Item {
    /// The offset just past the comma or bracket that comes before the item.
    pub lead: usize,
    pub span: Range<usize>,
}

pub struct Patch<'a> {
    text: &'a str,
    pub newline: &'static str,
    edits: Vec<(Range<usize>, String)>,
}

impl<'a> Patch<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, newline: if text.contains("\r\n") { "\r\n" } else { "\n" }, edits: Vec::new() }
    }

    pub fn replace(&mut self, span: Range<usize>, text: String) {
        self.edits.push((span, text));
    }

    pub fn insert(&mut self, at: usize, text: String) {
        self.replace(at..at, text);
    }

    /// Inserts `text` as an item before `next`, above any comment lines that lead up to `next`.
    pub fn insert_before(&mut self, next: &Item, text: &str) {
        match self.next_line(next.lead) {
            Some(line) => self.insert(line, format!("{}{text},{}", self.indent(next), self.newline)),
            None => self.insert(next.span.start, format!("{text}, ")),
        }
    }

    /// Inserts `texts` as items after `last`. A comment at the end of the line of `last` stays on that line.
    pub fn append(&mut self, last: &Item, texts: &[String]) {
        let (indent, newline, comma) = (self.indent(last), self.newline, self.comma_after(last));
        let own_line = self.next_line(last.lead).is_some();
        let separator = if own_line { format!(",{newline}{indent}") } else { ", ".into() };
        let texts = texts.join(&separator);
        match (self.next_line(comma.map_or(last.span.end, |comma| comma + 1)).filter(|_| own_line), comma) {
            (Some(line), Some(_)) => self.insert(line, format!("{indent}{texts},{newline}")),
            (Some(line), None) => {
                self.insert(last.span.end, ",".into());
                self.insert(line, format!("{indent}{texts}{newline}"));
            }
            (None, _) => self.insert(last.span.end, format!("{separator}{texts}")),
        }
    }

    /// Removes an item. Its line is removed too, unless a comment or anything else is on it.
    pub fn remove(&mut self, item: &Item) {
        let Range { start, mut end } = item.span;
        match self.comma_after(item) {
            Some(comma) if self.text[end..comma].trim().is_empty() => end = comma + 1,
            Some(comma) => self.replace(comma..comma + 1, String::new()),
            None => {}
        }
        let before = self.text[..start].trim_end_matches([' ', '\t']);
        let after = self.text[end..].trim_start_matches([' ', '\t']);
        let span = match after.strip_prefix("\r\n").or(after.strip_prefix('\n')) {
            Some(below) if before.ends_with('\n') => before.len()..self.text.len() - below.len(),
            _ => start..self.text.len() - after.len(),
        };
        self.replace(span, String::new());
    }

    /// Widens `item` to include the comment lines above it, and returns the widened item and its text.
    pub fn with_comments(&self, item: &Item) -> (Item, &'a str) {
        let text = self.text[self.next_line(item.lead).unwrap_or(item.span.start)..item.span.end].trim_start();
        (Item { lead: item.lead, span: item.span.end - text.len()..item.span.end }, text)
    }

    pub fn apply(mut self) -> String {
        self.edits.sort_by_key(|(span, _)| (span.start, span.end));
        let (mut result, mut done) = (String::new(), 0);
        for (span, text) in self.edits {
            result += &self.text[done..span.start.max(done)];
            result += &text;
            done = span.end.max(done);
        }
        result + &self.text[done..]
    }

    fn comma_after(&self, item: &Item) -> Option<usize> {
        tokens(self.text, item.span.end).next().filter(|&at| self.text[at..].starts_with(','))
    }

    /// The offset of the next line, if only white space and comments lie between `from` and there.
    fn next_line(&self, from: usize) -> Option<usize> {
        let mut blanks = outside_comments(self.text, from).take_while(|&(_, symbol)| is_blank(symbol));
        blanks.find(|&(_, symbol)| symbol == '\n').map(|(at, _)| at + 1)
    }

    pub fn indent(&self, item: &Item) -> &'a str {
        let line = &self.text[self.text[..item.span.start].rfind('\n').map_or(0, |newline| newline + 1)..];
        &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
    }
}
