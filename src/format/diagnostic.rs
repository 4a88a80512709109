//! Errors and warnings that show the line that they are about, with help on how to fix it.

use std::ops::Range;
use std::path::Path;
use std::{fmt, io};

use annotate_snippets::renderer::DEFAULT_TERM_WIDTH;
use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

/// How many bytes of a line are kept after the start of a fault; a line can be megabytes long.
const SHOWN_BYTES: usize = 600;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    message: String,
    is_warning: bool,
    place: Option<Box<Place>>,
    help: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Place {
    file: String,
    line_number: usize,
    line: String,
    span: Range<usize>,
}

impl Diagnostic {
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), is_warning: false, place: None, help: None }
    }

    /// Points the diagnostic at a range of bytes, which is cut off at the end of the line where it starts.
    #[must_use]
    pub(super) fn at(
        mut self,
        file: &str,
        text: &str,
        span: Range<usize>,
        line_number: impl Fn(usize) -> usize,
    ) -> Self {
        // The end of the file is shown as the end of its last line.
        let start = text.floor_char_boundary(span.start.min(text.trim_end().len()));
        let line_start = text[..start].rfind('\n').map_or(0, |newline| newline + 1);
        let rest = &text[start..text.floor_char_boundary(start + SHOWN_BYTES)];
        let line_end = start + rest.lines().next().map_or(0, str::len);
        let end = text.floor_char_boundary(span.end.clamp(start, line_end));
        self.place = Some(Box::new(Place {
            file: file.to_owned(),
            line_number: line_number(start),
            line: text[line_start..line_end].to_owned(),
            span: start - line_start..end - line_start,
        }));
        self
    }

    #[must_use]
    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    #[must_use]
    pub fn into_warning(self) -> Self {
        Self { is_warning: true, ..self }
    }

    pub fn message(&self) -> &str {
        &self.message
    }

    /// The message and its help on one line, for when the place in the file would mean nothing to the reader.
    pub fn sentence(&self) -> String {
        self.help.as_ref().map_or_else(|| self.message.clone(), |help| format!("{}; {help}", self.message))
    }

    /// Formats the diagnostic as `file:line:column: message`, for when there is room for only one line.
    pub fn summary(&self) -> String {
        match self.place.as_deref() {
            Some(Place { file, line_number, line, span }) => {
                format!("{file}:{line_number}:{}: {}", line[..span.start].chars().count() + 1, self.message)
            }
            None => self.message.clone(),
        }
    }

    /// Formats the whole diagnostic, with the line of source cut to fit in `columns` columns.
    pub fn render(&self, columns: usize) -> String {
        let level = if self.is_warning { Level::WARNING } else { Level::ERROR };
        let snippet = self.place.as_deref().map(|place| {
            Snippet::source(&place.line)
                .path(&place.file)
                .line_start(place.line_number)
                .annotation(AnnotationKind::Primary.span(place.span.clone()))
        });
        let report = Group::with_title(level.primary_title(&self.message))
            .elements(snippet)
            .elements(self.help.as_ref().map(|help| Level::HELP.message(help)));
        Renderer::plain().term_width(columns).render(&[report])
    }
}

pub(super) fn unreadable(path: &Path, error: &io::Error) -> Diagnostic {
    Diagnostic::new(format!("cannot read {}: {error}", path.display()))
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(DEFAULT_TERM_WIDTH))
    }
}

impl std::error::Error for Diagnostic {}
