//! Errors and warnings that show the line they are about and how to mend it.

use std::fmt;
use std::ops::Range;

use annotate_snippets::renderer::DEFAULT_TERM_WIDTH;
use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::Source;

/// How many bytes of a line are kept after the start of a fault; a line can be megabytes long.
const SHOWN_BYTES: usize = 600;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    message: String,
    is_warning: bool,
    place: Option<Box<Place>>,
    mend: Option<String>,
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
        Self { message: message.into(), is_warning: false, place: None, mend: None }
    }

    /// Points at a range of bytes, cut to the line where it starts.
    #[must_use]
    pub(super) fn at(mut self, source: &Source, span: Range<usize>) -> Self {
        let text = &source.text;
        // The end of the file is shown as the end of its last line.
        let start = text.floor_char_boundary(span.start.min(text.trim_end().len()));
        let line_start = text[..start].rfind('\n').map_or(0, |newline| newline + 1);
        let rest = &text[start..text.floor_char_boundary(start + SHOWN_BYTES)];
        let line_end = start + rest.lines().next().map_or(0, str::len);
        let end = text.floor_char_boundary(span.end.clamp(start, line_end));
        self.place = Some(Box::new(Place {
            file: source.name.clone(),
            line_number: source.line_number(start),
            line: text[line_start..line_end].to_owned(),
            span: start - line_start..end - line_start,
        }));
        self
    }

    #[must_use]
    pub fn mend(self, mend: impl Into<String>) -> Self {
        Self { mend: Some(mend.into()), ..self }
    }

    #[must_use]
    pub fn into_warning(self) -> Self {
        Self { is_warning: true, ..self }
    }

    pub fn message(&self) -> &str {
        &self.message
    }

    /// The message and its mend, for where the place would mean nothing.
    pub fn sentence(&self) -> String {
        self.mend.as_ref().map_or_else(|| self.message.clone(), |mend| format!("{}; {mend}", self.message))
    }

    /// `file:line:column: message`, for where there is room for one line only.
    pub fn summary(&self) -> String {
        match self.place.as_deref() {
            Some(Place { file, line_number, line, span }) => {
                format!("{file}:{line_number}:{}: {}", line[..span.start].chars().count() + 1, self.message)
            }
            None => self.message.clone(),
        }
    }

    /// With the source's line cut to fit so many columns.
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
            .elements(self.mend.as_ref().map(|mend| Level::HELP.message(mend)));
        Renderer::plain().term_width(columns).render(&[report])
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(DEFAULT_TERM_WIDTH))
    }
}

impl std::error::Error for Diagnostic {}
