//! Writes and reads links of the form `#level/DATA`, which hold a level or a pack, and perhaps a route.
//!
//! `DATA` is a version, `1`, and then a zlib stream in URL-safe Base64. The stream holds a line with a level's number
//! and any route, such as `2 DDRRLL hinted`, and then RON.

use std::path::Path;

use base64::Engine;
use base64::engine::GeneralPurpose;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
use percent_encoding::percent_decode_str;

use super::pack::PackInfo;
use super::rows::is_invisible;
use super::{Diagnostic, Format, Source, pack_text, ron_text, route};
use crate::rules::{Direction, Level};
use crate::store;

const MARK: &str = "#level/";
const VERSION: &str = "1";
const BASE64: GeneralPurpose = URL_SAFE_NO_PAD;
/// The prefixes of links that only name a generated level, and do not contain one.
pub const GENERATED_MARKS: [&str; 4] = ["#endless/", "#gadgets/", "#guards/", "#daily/"];
/// Chat programs cut a message at about this many characters.
const LONGEST_FOR_CHAT: usize = 2_000;
/// Text in which `MARK` occurs more often than this is refused, without decoding each link.
const MOST_MARKS: usize = 16;
const MOST_BYTES: usize = 1 << 20;
/// The name that error messages show for a link, in place of a file's name.
pub const NAME: &str = "link";

#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    pub payload: LinkPayload,
    /// The index of the level to begin on.
    pub index: usize,
    /// A complete route through that level, if the sender included one.
    pub route: Option<Route>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum LinkPayload {
    Level(Box<Level>),
    /// The levels of a pack. There is always at least one.
    Pack(Vec<(PackInfo, Level)>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    pub moves: Vec<Direction>,
    pub hinted: bool,
}

/// Returns the text of `path` if it is a link and not an existing file. Commands accept either.
pub fn in_place_of(path: &Path) -> Option<&str> {
    path.to_str().filter(|text| has_any_mark(text) && !store::exists(path))
}

/// Whether `text` contains a link of any kind.
/// The rows of a plan can spell a link's prefix, so a digit or a colon is required too, which no row has.
pub fn is_in(text: &str) -> bool {
    has_any_mark(text) && text.contains(|symbol: char| symbol.is_ascii_digit() || symbol == ':')
}

fn has_any_mark(text: &str) -> bool {
    // Check cheaply before `unwrapped` copies the text. A contest file may be huge, and has neither character.
    memchr::memchr2(b'#', b'%', text.as_bytes()).is_some() && {
        let text = unwrapped(text);
        text.contains(MARK) || GENERATED_MARKS.iter().any(|mark| text.contains(mark))
    }
}

/// Whether `text` contains a `#level/` link, even one that is cut short.
pub fn has_level_mark(text: &str) -> bool {
    unwrapped(text).contains(MARK)
}

/// Undoes the escapes that chat programs, mail and web pages put into a link.
pub fn unescaped(text: &str) -> String {
    // Decode twice, because a mail program that checks links wraps each in its own link, which escapes the escapes.
    let once = percent_decode_str(text).decode_utf8_lossy();
    let twice = percent_decode_str(&once).decode_utf8_lossy();
    let text = html_escape::decode_html_entities(&twice);
    // Word processors and phones turn hyphens into dashes.
    text.replace('—', "--").replace(['–', '‑'], "-").replace(|symbol| symbol == '\\' || is_invisible(symbol), "")
}

/// Works like [`unescaped`], and also removes the characters that wrapping and quoting lines put into a link.
fn unwrapped(text: &str) -> String {
    unescaped(text).replace(|symbol: char| symbol.is_whitespace() || matches!(symbol, '>' | '|' | '='), "")
}

/// Joins the address of `site` to `fragment`, the part of a link from `#` on. `site` is empty if none is known.
pub fn at_site(site: &str, fragment: &str) -> String {
    site.split('#').next().unwrap_or_default().trim().to_owned() + fragment
}

/// A warning for the sender, if the link is so long that a chat program may cut it short.
pub fn length_warning(link: &str) -> Option<String> {
    let length = link.chars().count();
    (length > LONGEST_FOR_CHAT).then(|| {
        format!("This link has {length} characters, and many chat programs cut a message at {LONGEST_FOR_CHAT}.")
    })
}

impl LinkPayload {
    pub fn level(&self, index: usize) -> Option<&Level> {
        match self {
            Self::Level(level) => (index == 0).then_some(level),
            Self::Pack(levels) => levels.get(index).map(|(_, level)| level),
        }
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Level(level) => &level.name,
            Self::Pack(levels) => &levels[0].0.pack,
        }
    }

    /// Writes the level or the pack as a tidy RON file.
    pub fn text(&self) -> String {
        match self {
            Self::Level(level) => ron_text(level),
            Self::Pack(levels) => pack_text(levels),
        }
    }
}

impl Link {
    pub fn to_level(level: &Level) -> Self {
        Self { payload: LinkPayload::Level(level.clone().into()), index: 0, route: None }
    }

    /// The link's level or pack as text to be parsed. It is marked as an extract, since no file holds that text.
    pub fn source(&self) -> Source {
        let mut source = Source::new(NAME, self.payload.text(), Format::Ron);
        source.is_extract = true;
        source
    }

    /// Encodes the link, and returns the part of it from the `#` on. Fails if its content is over the size limit.
    pub fn fragment(&self) -> Result<String, Diagnostic> {
        let mut text = (self.index + 1).to_string();
        if let Some(Route { moves, hinted }) = &self.route {
            text =
                format!("{text} {}{}", Direction::spell(moves.iter().copied()), if *hinted { " hinted" } else { "" });
        }
        text.push('\n');
        text.extend(self.payload.text().lines().map(|line| match line.trim() {
            "Level(" | "Pack(" => "(".into(),
            line if line.starts_with(char::is_alphabetic) => line.replacen(": ", ":", 1),
            line => line.into(),
        }));
        if text.len() > MOST_BYTES {
            return Err(too_large().help("send it as a file"));
        }
        Ok(packed(text.as_bytes()))
    }

    /// Reads the link in some text, whatever stands around it and however a chat has wrapped or escaped it.
    pub fn read(text: &str) -> Result<Self, Diagnostic> {
        let text = unwrapped(text);
        let several = || Diagnostic::new("there is more than one link here").help("give one at a time");
        if text.matches(MARK).nth(MOST_MARKS).is_some() {
            return Err(several());
        }
        // A chat may show a shortened link as the label of the whole one, so prefer a link that decodes.
        let (whole, broken): (Vec<_>, Vec<_>) = text.split(MARK).skip(1).map(Self::of_data).partition(Result::is_ok);
        if whole.iter().any(|link| *link != whole[0]) {
            return Err(several());
        }
        whole.into_iter().chain(broken).next().unwrap_or_else(|| {
            Err(Diagnostic::new("this link names a generated level, and holds none")
                .help("open it with `latchkey play`"))
        })
    }

    /// Decodes a link from `data`, the text that follows `#level/`.
    fn of_data(data: &str) -> Result<Self, Diagnostic> {
        let text = String::from_utf8(unpacked(data)?).map_err(|_| damaged())?;
        let (head, ron) = text.split_once('\n').ok_or_else(damaged)?;
        let source = Source::new(NAME, ron.into(), Format::Ron);
        let in_link = |why: &str| Diagnostic::new(format!("the level in this link cannot be read: {why}"));
        let levels: Vec<_> = source.levels().collect::<Result<_, _>>().map_err(|error| in_link(&error.sentence()))?;
        let payload = match &levels[..] {
            [only] if only.pack_info.is_none() => LinkPayload::Level(only.level.clone().into()),
            _ => LinkPayload::Pack(
                levels.into_iter().map(|it| (PackInfo::clone(&it.pack_info.unwrap_or_default()), it.level)).collect(),
            ),
        };
        let mut words = head.split(' ');
        let index = words.next().and_then(|number| number.parse::<usize>().ok()?.checked_sub(1)).ok_or_else(damaged)?;
        let level = payload.level(index).ok_or_else(damaged)?;
        let walked = words.next().map(|moves| route::walk(moves, level)).transpose();
        let walked =
            walked.map_err(|it| Diagnostic::new(format!("the route in this link is no run: {}", it.message)))?;
        let route = walked.map(|(moves, _)| Route { moves, hinted: words.next() == Some("hinted") });
        Ok(Self { payload, index, route })
    }
}

fn packed(bytes: &[u8]) -> String {
    let mut bytes = compress_to_vec_zlib(bytes, 9);
    // Pad with zeros so that the link ends in `A`, because chat programs leave a final `-` or `_` out of a link.
    bytes.resize((bytes.len() + 1).next_multiple_of(3), 0);
    format!("{MARK}{VERSION}{}", BASE64.encode(bytes))
}

fn unpacked(data: &str) -> Result<Vec<u8>, Diagnostic> {
    let (version, data) = data.split_at(data.bytes().take_while(u8::is_ascii_digit).count());
    let letters = data.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(byte));
    let mut letters: Vec<_> = letters.take(2 * MOST_BYTES).collect();
    match version {
        VERSION => {}
        "" if letters.is_empty() => return Err(cut_short()),
        "" => return Err(damaged()),
        _ => return Err(Diagnostic::new("this link is from a newer Latchkey").help("update the game")),
    }
    // A zlib stream marks its own end, so any text that follows the link does no harm.
    letters.truncate(letters.len() / 4 * 4);
    let bytes = BASE64.decode(letters).map_err(|_| damaged())?;
    decompress_to_vec_zlib_with_limit(&bytes, MOST_BYTES).map_err(|error| match error.status {
        TINFLStatus::FailedCannotMakeProgress | TINFLStatus::NeedsMoreInput => cut_short(),
        TINFLStatus::HasMoreOutput => too_large(),
        _ => damaged(),
    })
}

fn cut_short() -> Diagnostic {
    Diagnostic::new("this link was cut short").help("copy all of it, or ask for it again")
}

fn damaged() -> Diagnostic {
    Diagnostic::new("this link is damaged").help("copy it again as it was sent, or ask for it again")
}

fn too_large() -> Diagnostic {
    Diagnostic::new("this link holds more than the limit of 1 MiB")
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::rules::testing::{level, moves};

    fn back_door() -> Link {
        let level = Level {
            name: "The Back Door".into(),
            author: "Someone".into(),
            tip: "A locked door can be a way out.".into(),
            ..level("*********** ..$.C.a.$.A ***********", "c")
        };
        Link { route: Some(Route { moves: moves("DDRRRRRRRRRRRR"), hinted: true }), ..Link::to_level(&level) }
    }

    fn message(text: &str) -> String {
        Link::read(text).unwrap_err().message().into()
    }

    #[test]
    fn a_link_of_the_first_version_opens() {
        assert_eq!(Link::read(include_str!("../../tests/fixtures/link-v1.txt")), Ok(back_door()));
    }

    #[test]
    fn a_link_opens_however_a_chat_or_a_mail_wraps_it() {
        let link = at_site("https://example.org/play/?a=b#old", &back_door().fragment().unwrap());
        assert!(link.len() < 300 && link.starts_with("https://example.org/play/?a=b#level/1"), "{link}");
        let (start, end) = link.split_at(76);
        for text in [format!("{link}."), format!("Try (<{link}>)!"), format!("{start}\r\n  {end} and more")] {
            assert_eq!(Link::read(&text), Ok(back_door()), "{text}");
        }
    }

    #[test]
    fn a_link_that_is_cut_or_changed_says_so_or_is_still_whole() {
        let link = back_door().fragment().unwrap();
        for end in MARK.len()..link.len() - 4 {
            assert_eq!(message(&format!("{}…", &link[..end])), "this link was cut short", "{end}");
        }
        for at in MARK.len()..link.len() {
            let changed = format!("{}x{}", &link[..at], &link[at + 1..]);
            assert!(Link::read(&changed).ok().is_none_or(|link| link == back_door()), "{at}");
        }
        assert_eq!(message("#level/2eNoA"), "this link is from a newer Latchkey");
    }

    #[test]
    fn what_a_link_holds_is_checked_as_a_file_is() {
        assert!(message(&packed(&vec![b' '; MOST_BYTES + 1])).contains("limit of 1 MiB"));
        assert!(message(&packed(b"1\n(map:[\"#\"])")).contains("`#` is not a tile"));
        assert!(message(&packed(b"1 DR\n(map:[\"$\"])")).contains("ends inside"));
        assert_eq!(message(&packed(b"2\n(map:[\"$\"])")), "this link is damaged");
        let long = Level { tip: "a".repeat(MOST_BYTES), ..level("$", "") };
        assert!(Link::to_level(&long).fragment().unwrap_err().message().contains("limit of 1 MiB"));
    }

    proptest! {
        #[test]
        fn any_words_come_through_in_a_level_and_in_a_pack(words in "x[a: \"\\\\\n(),열<&]{0,12}x", is_side_job: bool) {
            let level = Level { name: words.clone(), brief: words.clone(), loot: vec![words.clone()], hints: vec![words.clone()], ..level("$.", "") };
            let story = crate::format::Story { opening: words.clone(), closing: words.clone() }.into();
            let pack_info = PackInfo { pack: words.clone(), author: words.clone(), chapter: words, story, is_side_job };
            let pack = LinkPayload::Pack(vec![(pack_info, level.clone()); 2]);
            let nothing_walked = Some(Route { moves: Vec::new(), hinted: false });
            for link in [Link::to_level(&level), Link { payload: pack, index: 1, route: nothing_walked }] {
                let text = link.fragment().unwrap();
                prop_assert!(text.ends_with('A'));
                prop_assert_eq!(Link::read(&text), Ok(link));
            }
        }
    }
}
