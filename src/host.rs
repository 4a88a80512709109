//! What the machine offers, for the core to ask. The rest of what differs is in `game/platform`.

/// A browser gives a page no threads, no files and no command line.
pub const IS_BROWSER: bool = cfg!(target_family = "wasm");
