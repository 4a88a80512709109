//! Reads and writes the versioned RON of saved files. Each kind of file has its own version and its own migration.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// The contents of one kind of saved file.
pub(super) trait Saved: Clone + Send + Serialize + DeserializeOwned + 'static {
    /// The current version of this kind of file. Raise it with every change that an earlier release could not read.
    const VERSION: u32;

    /// Reads a file of an earlier `version`, usually by calling [`contents`] with the type that the file had then.
    fn migrate(_version: u32, _text: &str) -> Option<Self> {
        None
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Versioned<T> {
    version: u32,
    saved: T,
}

/// The only field that every version of every saved file is sure to have.
#[derive(Deserialize)]
struct Header {
    version: u32,
}

pub(super) enum Unreadable {
    Damaged,
    Newer,
}

/// Whether `text` begins as a saved file does. The first few bytes of the file are enough.
pub(super) fn is_saved_file(text: &str) -> bool {
    text.trim_start().strip_prefix('(').is_some_and(|rest| rest.trim_start().starts_with("version:"))
}

pub(super) fn contents<T: DeserializeOwned>(text: &str) -> Option<T> {
    ron::from_str(text).ok().map(|file: Versioned<T>| file.saved)
}

pub(super) fn read<T: Saved>(text: &str) -> Result<T, Unreadable> {
    if let Ok(Versioned { version, saved }) = ron::from_str(text)
        && version == T::VERSION
    {
        return Ok(saved);
    }
    match ron::from_str(text) {
        Ok(Header { version }) if version > T::VERSION => Err(Unreadable::Newer),
        Ok(Header { version }) if version < T::VERSION => T::migrate(version, text).ok_or(Unreadable::Damaged),
        _ => Err(Unreadable::Damaged),
    }
}

pub(super) fn write<T: Saved>(saved: &T) -> String {
    // Anything nested deeper stays on one line, because those lists have an entry for each move.
    let style = ron::ser::PrettyConfig::new().new_line("\n").depth_limit(3);
    let text = ron::ser::to_string_pretty(&Versioned { version: T::VERSION, saved }, style);
    text.expect("saved data is numbers and text, and a path is kept only if it is text") + "\n"
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::save::{LevelId, Memory, Saves, Storage};

    /// A sample kind of file, whose version 1 held a single number.
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    struct Scores(Vec<u32>);

    impl Saved for Scores {
        const VERSION: u32 = 2;

        fn migrate(version: u32, text: &str) -> Option<Self> {
            contents(text).filter(|_| version == 1).map(|score| Self(vec![score]))
        }
    }

    #[test]
    fn an_earlier_file_is_migrated_and_other_kinds_keep_their_versions() {
        let storage = Arc::new(Memory::default());
        let (saves, text) = (Saves::new(storage.clone()), |name: &str| storage.read(name).unwrap().unwrap());
        storage.write("scores.ron", b"(version: 1, saved: 7)").unwrap();
        assert_eq!(saves.load("scores.ron", Some), Some(Scores(vec![7])));
        saves.store("scores.ron".into(), Scores(vec![7, 8]), Some, Scores::ne);
        let level = crate::rules::testing::level("$", "");
        saves.keep_watched(&level);
        assert!(text("scores.ron").starts_with(b"(\n    version: 2,"));
        assert!(text(&format!("watched/{}.ron", LevelId::of(&level))).starts_with(b"(\n    version: 1,"));
        assert_eq!(saves.take_notices(), [""; 0]);
    }
}
