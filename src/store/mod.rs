//! File storage: the disk on a desktop, or local storage in a browser.
//!
//! `disk.rs` and `browser.rs` offer the same functions, and only one of them is compiled.

#[cfg_attr(target_family = "wasm", path = "browser.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "disk.rs")]
mod medium;

use std::io::{self, Read};
use std::path::Path;

pub use self::medium::*;

pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    open(path)?.read_to_end(&mut bytes).map(|_| bytes)
}

pub fn is_visible(path: &Path) -> bool {
    !path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}
