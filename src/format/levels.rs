//! Parses a [`Source`] into levels, by calling the parser for its format.

use super::ron_errors::syntax_error;
use super::ron_level::checked;
use super::{Diagnostic, Format, ParsedLevel, Source, bare, contest, ron_pack};

impl Source {
    /// Parses the levels in order. The iterator ends after the first error.
    pub fn levels(&self) -> Box<dyn Iterator<Item = Result<ParsedLevel, Diagnostic>> + '_> {
        let all = match self.format {
            Format::Ron => ron_levels(self),
            Format::Bare => bare::parse(self),
            // A contest file may hold millions of cases, so they are read one at a time.
            Format::Contest => return Box::new(contest::Cases::new(self)),
        };
        match all {
            Ok(levels) => Box::new(levels.into_iter().map(Ok)),
            Err(error) => Box::new(std::iter::once(Err(error))),
        }
    }

    /// Whether the file can be overwritten with RON and lose nothing: it is RON, or the plain rows of one plan.
    pub fn can_become_ron(&self) -> bool {
        let is_one_plan = || self.format == Format::Bare && !bare::is_list(&self.text) && self.levels().count() == 1;
        !self.is_extract && (self.format == Format::Ron || is_one_plan())
    }
}

/// Parses a RON file into its one level, or into all the levels of its pack.
pub(super) fn ron_levels(source: &Source) -> Result<Vec<ParsedLevel>, Diagnostic> {
    match ron::from_str(&source.text) {
        Ok(fields) => Ok(vec![checked(source, &fields, &source.text, &source.stem())?]),
        Err(error) if ron_pack::is_announced_by(&error.code) => ron_pack::parse(source),
        Err(error) => Err(syntax_error(source, error)),
    }
}
