//! A chapter's story: the texts that open and close it. In a folder, each is a text file beside the chapter's levels.

use std::path::{Path, PathBuf};

use super::{Diagnostic, Source};
use crate::store;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Story {
    pub opening: String,
    pub closing: String,
}

impl Story {
    /// The most characters of an opening, a closing or a brief that the game has room for.
    pub const LONGEST_TEXT: usize = 320;
    /// The most characters of a line of loot that the game has room for.
    pub const LONGEST_LOOT: usize = 160;
    const FILES: [&str; 2] = ["chapter-opening.txt", "chapter-closing.txt"];

    /// The paths of the opening and the closing of the chapter in `folder`.
    pub fn files(folder: &Path) -> [PathBuf; 2] {
        Self::FILES.map(|name| folder.join(name))
    }

    pub fn is_file(path: &Path) -> bool {
        path.file_name().is_some_and(|name| Self::FILES.iter().any(|file| name == *file))
    }

    pub fn of_folder(folder: &Path) -> Result<Self, Diagnostic> {
        Self::read(folder, |path| store::exists(path).then(|| Source::read_bytes(path)).transpose())
    }

    /// Reads the story in `folder` with `bytes_of`, which gives `None` for a file that is not there.
    pub fn read(
        folder: &Path,
        bytes_of: impl Fn(&Path) -> Result<Option<Vec<u8>>, Diagnostic>,
    ) -> Result<Self, Diagnostic> {
        let text = |path: PathBuf| {
            let source = Source::plain_text(&path, bytes_of(&path)?.unwrap_or_default())?;
            Ok(Vec::from_iter(source.text.split_whitespace()).join(" "))
        };
        let [opening, closing]: [Result<_, Diagnostic>; 2] = Self::files(folder).map(text);
        Ok(Self { opening: opening?, closing: closing? })
    }

    pub fn texts(&self) -> [&str; 2] {
        [&self.opening, &self.closing]
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_text_reads_the_same_however_it_is_saved_and_is_never_taken_for_a_level_or_a_link() {
        let folder = tempfile::tempdir().unwrap();
        let [opening, closing] = Story::files(folder.path());
        assert_eq!(Story::of_folder(folder.path()), Ok(Story::default()));
        let utf16 = "\u{feff}> Café\r\nat 9.\r\n".encode_utf16().flat_map(u16::to_le_bytes);
        fs::write(&opening, Vec::from_iter(utf16)).unwrap();
        fs::write(&closing, "See #level/1 and ```this").unwrap();
        let story = Story::of_folder(folder.path()).unwrap();
        assert_eq!(story.texts(), ["> Café at 9.", "See #level/1 and ```this"]);
        fs::write(&closing, b"Caf\xe9").unwrap();
        assert!(Story::of_folder(folder.path()).unwrap_err().summary().contains("chapter-closing.txt:1:4"));
    }
}
