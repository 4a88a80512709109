//! Stores files in a browser's local storage. A path is a key, and a folder is a prefix that keys share.

use std::io::{self, Cursor, ErrorKind, Read};
use std::path::{Component, Path, PathBuf};
use std::sync::LazyLock;
use std::time::SystemTime;

use base64::prelude::{BASE64_STANDARD, Engine};
use wasm_bindgen::prelude::wasm_bindgen;
use web_sys::Storage;

/// The prefix of all the game's keys, because other pages may share the storage. A published pack has its own.
static HOME: LazyLock<String> = LazyLock::new(prefix_of_page);

/// Local storage holds only text, so a file that is not text is stored as this mark followed by Base64.
const BYTES_MARK: char = '\0';

// These functions are defined in `web/claims.js` and `web/host.js`.
#[wasm_bindgen(js_namespace = latchkeyHost)]
extern "C" {
    #[wasm_bindgen(js_name = home)]
    fn prefix_of_page() -> String;
    #[wasm_bindgen(js_name = claim)]
    fn take_web_lock(name: &str);
    #[wasm_bindgen(js_name = release)]
    fn release_web_lock(name: &str);
    #[wasm_bindgen(js_name = isClaimed)]
    fn has_web_lock(name: &str) -> bool;
}

fn storage() -> io::Result<Storage> {
    let storage = web_sys::window().and_then(|window| window.local_storage().ok()?);
    storage.ok_or_else(|| io::Error::new(ErrorKind::PermissionDenied, "it is blocked"))
}

fn key(path: &Path) -> io::Result<String> {
    let parts = path.components().filter(|part| *part != Component::CurDir);
    let path = PathBuf::from_iter(parts);
    match path.starts_with(&*HOME) && !path.components().any(|part| part == Component::ParentDir) {
        true => Ok(path.to_string_lossy().into()),
        false => Err(io::Error::new(ErrorKind::NotFound, "that is outside the game's storage")),
    }
}

/// Reads the item for `path`. Blocked storage reads as empty, and the player is told of it at the first save.
fn item(path: &Path) -> Option<String> {
    storage().ok()?.get_item(&key(path).ok()?).ok()?
}

fn paths_under(folder: &Path) -> Vec<PathBuf> {
    let (Ok(storage), Ok(folder)) = (storage(), key(folder).map(|key| key + "/")) else { return Vec::new() };
    let keys = (0..storage.length().unwrap_or(0)).filter_map(|index| storage.key(index).ok()?);
    keys.filter(|key| key.starts_with(&folder)).map(PathBuf::from).collect()
}

pub fn home() -> Option<PathBuf> {
    Some(HOME.as_str().into())
}

pub fn describe(_folder: &Path) -> String {
    "the browser's storage".into()
}

pub fn absolute(path: &Path) -> io::Result<PathBuf> {
    key(path).map(PathBuf::from)
}

pub use self::absolute as canonicalize;

pub fn open(path: &Path) -> io::Result<impl Read + use<>> {
    let text = item(path).ok_or(ErrorKind::NotFound)?;
    let bytes = text.strip_prefix(BYTES_MARK).and_then(|encoded| BASE64_STANDARD.decode(encoded).ok());
    Ok(Cursor::new(bytes.unwrap_or_else(|| text.into_bytes())))
}

pub fn is_file(path: &Path) -> bool {
    item(path).is_some()
}

pub fn is_dir(path: &Path) -> bool {
    !paths_under(path).is_empty()
}

pub fn exists(path: &Path) -> bool {
    is_file(path) || is_dir(path)
}

pub fn stamp(path: &Path) -> Option<(u64, Option<SystemTime>)> {
    item(path).map(|text| (text.len() as u64, None))
}

pub fn entries(folder: &Path) -> Vec<PathBuf> {
    let depth = absolute(folder).map_or(0, |folder| folder.iter().count());
    let names = paths_under(folder).into_iter().filter_map(|path| Some(folder.join(path.iter().nth(depth)?)));
    Vec::from_iter(names.collect::<std::collections::BTreeSet<_>>())
}

pub fn files_under(folder: &Path) -> io::Result<Vec<PathBuf>> {
    Ok(paths_under(folder).into_iter().filter(|path| path.ancestors().all(super::is_visible)).collect())
}

pub fn create_dir_all(_folder: &Path) -> io::Result<()> {
    Ok(())
}

pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let text = str::from_utf8(bytes).ok().filter(|text| !text.starts_with(BYTES_MARK));
    let text = text.map_or_else(|| format!("{BYTES_MARK}{}", BASE64_STANDARD.encode(bytes)), str::to_owned);
    storage()?.set_item(&key(path)?, &text).map_err(|_| io::Error::other("it is full"))
}

pub fn create_file(path: &Path, contents: impl AsRef<[u8]>) -> io::Result<()> {
    if is_file(path) { Err(ErrorKind::AlreadyExists.into()) } else { write_atomically(path, contents.as_ref()) }
}

pub fn remove_file(path: &Path) -> io::Result<()> {
    storage()?.remove_item(&key(path)?).map_err(|_| io::Error::other("it is blocked"))
}

/// Does nothing, because a folder is gone with its last file.
pub fn remove_if_empty(_folder: &Path) {}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    write_atomically(to, &super::read(from)?)?;
    remove_file(from)
}

/// Does nothing, because local storage has no locks.
pub fn lock(_path: &Path) -> io::Result<()> {
    Ok(())
}

/// Does nothing, because an item is written in one piece and leaves no temporary file.
pub fn sweep(_folder: &Path) {}

/// Tells other tabs that a file is in use, until this is dropped or the tab is closed.
pub struct Claim(String);

impl Drop for Claim {
    fn drop(&mut self) {
        release_web_lock(&self.0);
    }
}

pub fn claim(path: &Path) -> io::Result<Claim> {
    let name = key(path)?;
    take_web_lock(&name);
    Ok(Claim(name))
}

pub fn is_claimed(path: &Path) -> bool {
    key(path).is_ok_and(|name| has_web_lock(&name))
}
