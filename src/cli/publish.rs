//! `latchkey publish`, which turns the built site and a pack into a zip that plays that pack.

use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;
use sha2::{Digest, Sha256};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::Failure;
use crate::format::link::LinkPayload;
use crate::format::{Diagnostic, check_size, counted, one_line, pack_text, payload_of, unwritable};
use crate::store;

/// The limits of itch.io, from "ZIP file requirements" at <https://itch.io/docs/creators/html5>.
const MOST_FILES: usize = 1_000;
const LONGEST_PATH: usize = 240;
const LARGEST_FILE: usize = 200_000_000;
const LARGEST_WHOLE: usize = 500_000_000;

/// The element of the site's page that is empty in the main game, and holds the pack in a published one.
const EMPTY_SLOT: &str = r#"<script id="pack" type="application/json"></script>"#;
/// The site's files that a published pack needs besides the page and the folder of the build.
const SHARED_FILES: [&str; 3] = ["NOTICES.txt", "logo.svg", "icon-192.png"];

/// Make a zip that plays a pack under its own title, for itch.io or any static host
#[derive(Debug, clap::Args)]
#[command(after_help = "`scripts/web` builds the site, and each release has it as a download.\n\n\
    Example:\n  latchkey publish night-work.ron night-work.zip --site target/site")]
pub struct Arguments {
    /// A pack, as a file or a folder
    pack: PathBuf,
    /// The zip to write
    #[arg(value_parser = zip_path)]
    out: PathBuf,
    /// The folder of the built site
    #[arg(long, value_name = "FOLDER", default_value = "target/site")]
    site: PathBuf,
    /// The title; by default the pack's name
    #[arg(long, value_name = "N")]
    name: Option<String>,
}

/// What the page hands to the game. The other end is `web/published.js`.
#[derive(Serialize)]
struct Published {
    /// The prefix of the saves in the browser's storage.
    home: String,
    text: String,
}

fn zip_path(text: &str) -> Result<PathBuf, &'static str> {
    let path = PathBuf::from(text);
    let is_zip = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"));
    if is_zip { Ok(path) } else { Err("a zip's name ends with `.zip`") }
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let mut levels = match payload_of(&arguments.pack)? {
        LinkPayload::Pack(levels) => levels,
        LinkPayload::Level(level) => {
            vec![(crate::format::pack::PackInfo { pack: level.name.clone(), ..Default::default() }, *level)]
        }
    };
    if let Some(name) = arguments.name.as_ref().filter(|name| !name.trim().is_empty()) {
        levels[0].0.pack.clone_from(name);
    }
    let (pack, text) = (&levels[0].0, pack_text(&levels));
    check_size(&text, "this pack is")?;
    let files = files(&arguments.site, &pack.pack, &Published { home: home(&pack.pack, &pack.author), text })?;
    let size = check_limits(&files)?;
    let written = zipped(&files).and_then(|zip| store::write_atomically(&arguments.out, &zip));
    written.map_err(|error| unwritable(&arguments.out, &error))?;
    let (levels, files, size) =
        (counted(levels.len(), "level"), counted(files.len(), "file"), size.div_ceil(1_000_000));
    Ok(writeln!(out, "Wrote {}: {levels}, in {files} of {size} MB, within itch.io's limits.", arguments.out.display())?)
}

/// The name and the author tell a pack's saves from any other's, and stay the same when its levels are updated.
fn home(name: &str, author: &str) -> String {
    let digest = Sha256::new().chain_update(name).chain_update([0]).chain_update(author).finalize();
    digest[..8].iter().fold("latchkey-pack-".into(), |home, byte| format!("{home}{byte:02x}"))
}

/// Returns the path and the bytes of each file of the zip.
fn files(site: &Path, title: &str, published: &Published) -> Result<Vec<(String, Vec<u8>)>, Diagnostic> {
    let help = "give `--site` the folder that `scripts/web` builds";
    let read = |name: &str| {
        let path = site.join(name);
        store::read(&path)
            .map_err(|error| Diagnostic::new(format!("cannot read {}: {error}", path.display())).help(help))
    };
    let page = String::from_utf8(read("index.html")?).unwrap_or_default();
    let build = page.split_once(r#"data-files=""#).and_then(|(_, rest)| rest.split_once(r#"/""#));
    let Some((build, _)) = build.filter(|_| page.contains(EMPTY_SLOT)) else {
        return Err(Diagnostic::new(format!("{} is not this version's site", site.display())).help(help));
    };
    // The page's own marks are replaced first, so that none can be found in the pack's words.
    let title = html_escape::encode_safe(&one_line(title, 100)).into_owned();
    let json = serde_json::to_string(published).unwrap_or_default().replace('<', "\\u003c");
    let titled = page
        .replace(r#"<link rel="manifest" href="manifest.webmanifest" />"#, "")
        .replace(">Latchkey</", &format!(">{title}</"))
        .replace(EMPTY_SLOT, &EMPTY_SLOT.replace("><", &format!(">{json}<")));

    let mut names = Vec::from_iter(store::entries(&site.join(build)).iter().filter_map(|path| {
        Some(format!("{build}/{}", path.file_name()?.to_str()?)).filter(|_| store::is_visible(path))
    }));
    names.sort();
    read(&format!("{build}/latchkey_bg.wasm"))?;
    let others = SHARED_FILES.map(String::from).into_iter().chain(names).map(|name| Ok((name.clone(), read(&name)?)));
    [Ok(("index.html".into(), titled.into_bytes()))].into_iter().chain(others).collect()
}

/// Returns the size of all the files, if they are within the limits of itch.io.
fn check_limits(files: &[(String, Vec<u8>)]) -> Result<usize, Diagnostic> {
    let size = files.iter().map(|(_, bytes)| bytes.len()).sum();
    let limits = [
        (files.len(), MOST_FILES, "files"),
        (files.iter().map(|(name, _)| name.chars().count()).max().unwrap_or(0), LONGEST_PATH, "characters in a path"),
        (files.iter().map(|(_, bytes)| bytes.len()).max().unwrap_or(0), LARGEST_FILE, "bytes in one file"),
        (size, LARGEST_WHOLE, "bytes in all"),
    ];
    match limits.into_iter().find(|&(count, most, _)| count > most) {
        Some((count, most, what)) => {
            Err(Diagnostic::new(format!("the zip would have {count} {what}, and itch.io takes {most}")))
        }
        None => Ok(size),
    }
}

fn zipped(files: &[(String, Vec<u8>)]) -> std::io::Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(name, SimpleFileOptions::default().compression_method(zip::CompressionMethod::Deflated))?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}
