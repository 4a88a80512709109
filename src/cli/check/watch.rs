//! `latchkey check --watch`, which repeats the check whenever a file changes.
//!
//! It reads the files again and compares them, which works however an editor saves.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use crate::cli::Failure;
use crate::format::{Diagnostic, Source, Story, pack};
use crate::host::tell;
use crate::play::{ALWAYS_READ_BYTES, WATCH_INTERVAL};

/// Runs `check` now and after every change to the files. It goes on until the report cannot be written.
pub fn repeat(paths: &[PathBuf], mut check: impl FnMut() -> Result<(), Failure>) -> Result<(), Failure> {
    if paths.iter().any(|path| path == Path::new("-")) {
        return Err(Diagnostic::new("standard input cannot be watched").help("name a file or a pack").into());
    }
    let mut checked = fingerprint(paths);
    loop {
        match check() {
            Err(Failure::Input(error)) => tell(&error),
            outcome => outcome?,
        }
        tell(&"\n---- waiting for a save; Ctrl+C ends ----\n");
        // A change must look the same twice in a row, since during a save a file is briefly missing or cut short.
        let mut last = checked;
        checked = loop {
            std::thread::sleep(WATCH_INTERVAL);
            let now = fingerprint(paths);
            if std::mem::replace(&mut last, now) == now && now != checked {
                break now;
            }
        };
    }
}

fn fingerprint(paths: &[PathBuf]) -> u64 {
    let mut hasher = DefaultHasher::new();
    let with_story = |path: &Path, file: PathBuf| {
        let story = pack::chapter_folder(path, &file).map(Story::files);
        story.into_iter().flatten().chain([file])
    };
    let files = |path| pack::files(path).unwrap_or_default().into_iter().flat_map(move |file| with_story(path, file));
    for file in paths.iter().flat_map(|path| files(path)) {
        let stamp = crate::store::stamp(&file);
        let is_small = file.is_file() && stamp.is_some_and(|(size, _)| size <= ALWAYS_READ_BYTES);
        (is_small.then(|| Source::read_bytes(&file).ok()), stamp, file).hash(&mut hasher);
    }
    hasher.finish()
}
