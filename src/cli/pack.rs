//! `latchkey pack`.

use std::io::Write;
use std::path::{Path, PathBuf};

use super::Failure;
use crate::format::pack::{self, Shelf};
use crate::format::{Diagnostic, MAX_BYTES, Source, pack_text};
use crate::rules::Level;

/// Print levels and folders as one pack file
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Subfolders become chapters, and so does each of several folders or packs. Comments are not copied.\n\n\
    Example:\n  latchkey pack my-pack --name \"Night Work\" --author Ada > night-work.ron"
)]
pub struct Arguments {
    /// Levels in any format, or packs; `-` is standard input
    #[arg(value_name = "PATH", default_value = "-")]
    paths: Vec<PathBuf>,
    /// The pack's name; by default that of the one folder or pack given
    #[arg(long, value_name = "N")]
    name: Option<String>,
    /// The author of every level that names none
    #[arg(long, value_name = "A")]
    author: Option<String>,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let mut levels = Vec::new();
    for path in &arguments.paths {
        read(path, arguments.paths.len() == 1, &mut levels)?;
    }
    let (first, _) = levels.first_mut().ok_or_else(|| Diagnostic::new("there are no levels to pack"))?;
    arguments.name.iter().for_each(|name| first.pack.clone_from(name));
    arguments.author.iter().for_each(|author| first.author.clone_from(author));
    let author = first.author.clone();
    levels.iter_mut().filter(|(_, level)| level.author == author).for_each(|(_, level)| level.author.clear());
    let text = pack_text(&levels);
    if text.len() as u64 > MAX_BYTES {
        let message = format!("this pack would be larger than the limit of {} MiB", MAX_BYTES >> 20);
        return Err(Diagnostic::new(message).mend("make several packs").into());
    }
    Ok(out.write_all(text.as_bytes())?)
}

/// A folder or a pack that `is_alone` gives the new pack its name. One of several gives it to its chapters.
fn read(path: &Path, is_alone: bool, levels: &mut Vec<(Shelf, Level)>) -> Result<(), Diagnostic> {
    let whole = path.canonicalize().ok().filter(|path| path.is_dir());
    let folder = whole.as_deref().and_then(Path::file_name).map(|name| pack::title(&name.to_string_lossy()));
    for file in pack::files(path)? {
        for parsed in Source::open(&file)?.levels() {
            let parsed = parsed?;
            let (chapter, is_side_job) = pack::place(path, &file, parsed.shelf.as_deref());
            let shelf = Shelf { chapter, is_side_job, ..Shelf::default() };
            let shelf = match (&folder, &parsed.shelf) {
                (None, Some(own)) if is_alone => Shelf::clone(own),
                (None, _) => shelf,
                (Some(folder), _) if is_alone => Shelf { pack: folder.clone(), ..shelf },
                (Some(folder), _) if shelf.chapter.is_empty() => Shelf { chapter: folder.clone(), ..shelf },
                (Some(folder), _) => Shelf { chapter: [folder, pack::WITHIN, &shelf.chapter].concat(), ..shelf },
            };
            levels.push((shelf, parsed.credited()));
        }
    }
    Ok(())
}
