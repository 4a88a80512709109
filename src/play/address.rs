//! Reads and writes what a link leads to: a level that the link holds, an endless seed, or a day's heist.

use std::path::Path;
use std::sync::Arc;

use time::Date;

use super::Playlist;
use super::daily::parse_date;
use crate::design::{Difficulty, Recipe, Variety};
use crate::format::link::{self, Link, LinkPayload};
use crate::format::pack::RECEIVED;
use crate::format::{Diagnostic, Source, abridged, write_level_once};
use crate::rules::Level;
use crate::save::Origin;

#[derive(Clone, Debug, PartialEq)]
pub enum Address {
    Level(Link),
    Endless(Recipe),
    Daily(Date),
}

/// How the fragment of a link to an endless level begins.
fn mark_of(variety: Variety) -> &'static str {
    match variety {
        Variety::Classic => "#endless/",
        Variety::Gadgets => "#gadgets/",
        Variety::Guards => "#guards/",
    }
}

impl Address {
    /// Finds a link anywhere in `text` and parses it. Returns `None` if the text has no link.
    pub fn find(text: &str) -> Option<Result<Self, Diagnostic>> {
        if link::has_level_mark(text) {
            return Some(Link::read(text).map(Self::Level));
        }
        let text = link::unescaped(text);
        let (kind, rest) = link::GENERATED_MARKS.into_iter().find_map(|it| Some((it, text.split_once(it)?.1)))?;
        let rest = rest.trim_start_matches(|symbol: char| symbol.is_whitespace() || symbol == '>');
        let rest = rest.split(|letter: char| !letter.is_ascii_alphanumeric() && !"/-".contains(letter)).next()?;
        let rest = rest.trim_end_matches(['/', '-']);
        let refuse = |what, example| {
            Diagnostic::new(format!("`{}` in this link is no {what}", abridged(rest, 40)))
                .help(format!("such a link ends like `{kind}{example}`"))
        };
        if kind == "#daily/" {
            return Some(parse_date(rest).map(Self::Daily).ok_or_else(|| refuse("date", "2027-01-31")));
        }
        let recipe = rest.split_once('/').and_then(|(name, seed)| {
            let difficulty = Difficulty::ALL.into_iter().find(|it| it.to_string().eq_ignore_ascii_case(name))?;
            let variety = Variety::ALL.into_iter().find(|&variety| mark_of(variety) == kind)?;
            Some(Recipe { seed: seed.parse().ok()?, difficulty, variety })
        });
        Some(recipe.map(Self::Endless).ok_or_else(|| refuse("difficulty and seed", "hard/42")))
    }

    /// Returns the address of a generated level, or `None` for any other origin.
    pub fn of(origin: &Origin) -> Option<Self> {
        match origin {
            Origin::Daily { date } => parse_date(date).map(Self::Daily),
            _ => origin.recipe().map(Self::Endless),
        }
    }

    /// Returns the part of the link from the `#` on.
    pub fn fragment(&self) -> Result<String, Diagnostic> {
        match self {
            Self::Level(link) => link.fragment(),
            Self::Endless(Recipe { seed, difficulty, variety }) => {
                Ok(format!("{}{difficulty}/{seed}", mark_of(*variety)))
            }
            Self::Daily(date) => Ok(format!("#daily/{date}")),
        }
    }
}

/// Whether a link's level is one of the campaign's. A link from before the campaign had a story has no brief or loot,
/// and may have another tip and look.
fn is_copy(sent: &Level, own: &Level) -> bool {
    let Level { name, author, keys, plan, hints, idea, .. } = sent;
    let is_older = sent.brief.is_empty() && sent.loot.is_empty();
    sent == own
        || is_older
            && (name, author, keys, plan, hints, idea)
                == (&own.name, &own.author, &own.keys, &own.plan, &own.hints, &own.idea)
}

impl Playlist {
    /// Returns the playlist and index at which to play a link's level. That is the campaign if it has the level, and
    /// otherwise a file among the player's levels. If that file cannot be written, the level is played from memory
    /// and the error is returned too.
    pub fn receive(link: &Link, campaign: &Arc<Self>, folder: Option<&Path>) -> (Arc<Self>, usize, Option<String>) {
        if let LinkPayload::Level(level) = &link.payload
            && let Some(index) =
                campaign.entries.iter().position(|it| it.level.as_ref().is_ok_and(|own| is_copy(level, own)))
        {
            return (campaign.clone(), index, None);
        }
        let (list, error) =
            Self::keep(link.payload.name(), link.source(), folder.map(|it| it.join(RECEIVED)).as_deref());
        (list.into(), link.index, error)
    }

    /// Writes `source` to a file in `folder` and opens that. Failing that, returns its levels with no file.
    fn keep(name: &str, source: Source, folder: Option<&Path>) -> (Self, Option<String>) {
        let kept = folder.map(|folder| write_level_once(folder, name, &source.text)).transpose();
        let list = kept.as_ref().ok().and_then(|file| Self::open(file.as_ref()?).ok());
        (list.unwrap_or_else(|| Self::loose(source)), kept.err().map(|error| error.to_string()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_from_before_the_story_opens_in_the_campaign_and_a_remix_does_not() {
        let campaign = Arc::new(Playlist::campaign());
        let own = campaign.entries[3].level.clone().unwrap();
        let old = Level { brief: String::new(), loot: Vec::new(), tip: String::new(), ..Level::clone(&own) };
        let remix = Level { brief: "Mine.".into(), ..Level::clone(&own) };
        let place = |level| Playlist::receive(&Link::to_level(&level), &campaign, None).0.origin.clone();
        assert_eq!([place(old), place(remix)], [Origin::Campaign, Origin::Loose]);
    }

    #[test]
    fn a_seed_or_a_day_opens_with_a_sentence_around_it() {
        for address in
            ["#endless/hard/4242", "#gadgets/easy/18446744073709551615", "#guards/hard/42", "#daily/2027-01-31"]
        {
            for text in [
                address.into(),
                format!("(See https://example.org/{address}.)"),
                format!("{address}/%20"),
                address.replace('#', "%23").replace('/', "%2F"),
                address.replace('-', "\\-"),
                address.replacen('/', "/\n> ", 1),
            ] {
                assert_eq!(Address::find(&text).unwrap().unwrap().fragment().unwrap(), address);
            }
        }
        assert!(Address::find("#endless/HARD/1").unwrap().is_ok() && Address::find("#top").is_none());
        for text in ["#endless/hard/", "#endless/harder/1", "#endless/hard/42x", "#daily/2027-02-30"] {
            assert!(Address::find(text).unwrap().is_err(), "{text}");
        }
    }
}
