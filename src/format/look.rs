//! Reads a level's theme and scenery.

use super::rows::SpannedText;
use super::{Diagnostic, one_line};
use crate::rules::{MAX_SIDE, Pos, Prop, Theme};

pub(super) const SCENERY: &str = r#"write each prop with its column and row, as in `scenery: [("crate", 3, 1)]`"#;

/// A longer list of names than this would not fit in the game's window.
const MOST_NAMED: usize = 12;

impl SpannedText<'_> {
    pub fn theme(&self) -> Result<Theme, Diagnostic> {
        let blank = self.text.trim().is_empty().then(Theme::default);
        Theme::named(self.text).or(blank).ok_or_else(|| self.unknown("theme", Theme::NAMES))
    }

    /// Reads a prop's name and its place. A place outside the plan is accepted here and only warned of later,
    /// because cutting a row from the map must not break the file.
    pub fn prop_at(&self, column: u32, row: u32) -> Result<(Prop, Pos), Diagnostic> {
        let prop = Prop::named(self.text).ok_or_else(|| self.unknown("prop", Prop::NAMES))?;
        if [column, row].iter().any(|&number| !(1..=MAX_SIDE as u32).contains(&number)) {
            let error = self.error(format!("no plan has a column {column} and a row {row}"));
            return Err(error.help(format!("both count from 1, up to {MAX_SIDE}")));
        }
        Ok((prop, Pos::new(column as i32 - 1, row as i32 - 1)))
    }

    fn unknown(&self, kind: &str, names: &[&str]) -> Diagnostic {
        let typed = one_line(self.text, 30).to_lowercase();
        let help = match names.iter().find(|name| strsim::damerau_levenshtein(name, &typed) <= 1) {
            Some(name) => format!("did you mean `{name}`?"),
            None if names.len() > MOST_NAMED => {
                let mut nearest = names.to_vec();
                nearest.sort_by(|a, b| strsim::jaro(b, &typed).total_cmp(&strsim::jaro(a, &typed)));
                format!("the nearest are `{}`; the editor lists all {} {kind}s", nearest[..5].join("`, `"), names.len())
            }
            None => format!("the {kind}s are `{}`", names.join("`, `")),
        };
        self.error(format!("there is no such {kind}")).help(help)
    }
}
