//! Matches a level's lines of loot with its documents, and keeps each line with its document when the plan is edited.

use rustc_hash::FxHashMap;

use super::{Level, Plan, Pos};

impl Plan {
    /// The places of the documents and prizes, in reading order.
    pub fn document_places(&self) -> impl Iterator<Item = Pos> {
        self.tiles().filter(|(_, tile)| tile.is_document()).map(|(pos, _)| pos)
    }
}

impl Level {
    /// Returns the place and the line of each document that has a line.
    pub fn loot_lines(&self) -> impl Iterator<Item = (Pos, &str)> {
        let lines = self.loot.iter().zip(self.plan.document_places());
        lines.filter(|(line, _)| !line.trim().is_empty()).map(|(line, pos)| (pos, line.as_str()))
    }

    /// The lines beyond the last document, which the game never shows.
    pub fn spare_loot(&self) -> &[String] {
        self.loot.get(self.plan.documents() as usize..).unwrap_or_default()
    }

    /// Returns this level's loot as it should be for the edited plan `new`, in which each document has gone where `to`
    /// sends it. A document that is gone takes its line with it, and one that is new gets a spare line if there is one.
    pub fn loot_for(&self, new: &Plan, to: impl Fn(Pos) -> Option<Pos>) -> Vec<String> {
        self.loot_with(new, to, [])
    }

    /// Works like [`Self::loot_for`], and gives the documents at the places in `added` those lines.
    pub fn loot_with<'a>(
        &'a self,
        new: &Plan,
        to: impl Fn(Pos) -> Option<Pos>,
        added: impl IntoIterator<Item = (Pos, &'a str)>,
    ) -> Vec<String> {
        let kept = self.loot.iter().zip(self.plan.document_places());
        let kept = kept.filter_map(|(line, pos)| Some((to(pos)?, line.as_str())));
        let placed: FxHashMap<_, _> = kept.chain(added).collect();
        let mut spare = self.spare_loot().iter().map(String::as_str);
        let line_at = |pos| placed.get(&pos).copied().or_else(|| spare.next()).unwrap_or_default();
        let mut lines: Vec<_> = new.document_places().map(line_at).collect();
        lines.extend(spare);
        let length = lines.iter().rposition(|line| !line.is_empty()).map_or(0, |last| last + 1);
        lines[..length].iter().map(|&line| line.into()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::level;

    fn after_edit(rows: &str, loot: &[&str], new_rows: &str) -> Vec<String> {
        let old = Level { loot: loot.iter().map(|&line| line.into()).collect(), ..level(rows, "") };
        old.loot_for(&level(new_rows, "").plan, Some)
    }

    #[test]
    fn a_line_stays_with_its_document_when_others_come_and_go() {
        assert_eq!(after_edit(".$&", &["a", "b"], "$$&"), ["", "a", "b"]);
        assert_eq!(after_edit("$$&", &["a", "b"], ".$&"), ["b"]);
        assert_eq!(after_edit(".$.", &["a", "spare", "more"], "$$."), ["spare", "a", "more"]);
        assert_eq!(after_edit("$$$", &["", "b"], "$.$"), [""; 0]);
    }
}
