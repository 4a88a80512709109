//! `latchkey link`, which prints a link that holds a whole level or pack.

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::error::ErrorKind;

use super::{Failure, input};
use crate::format::link::{Link, LinkPayload, Route, at_site, length_warning};
use crate::format::{payload_of, route};
use crate::host::tell;
use crate::save::Settings;

/// Print a link that holds a whole level or pack, and perhaps a route to beat
#[derive(Debug, clap::Args)]
#[command(after_help = "Every command takes a link in place of a file.\n\n\
    Examples:\n  latchkey link vault.ron --moves DDRRLL\n  latchkey link my-pack --site https://example.org/latchkey/")]
pub struct Arguments {
    /// A level in any format, or a pack; `-` is standard input
    path: PathBuf,
    /// A route for the receiver to beat; `-` reads it from standard input
    #[arg(long)]
    moves: Option<String>,
    /// The level of a pack that the link opens on and the route is for, from 1
    #[arg(long, value_name = "N", default_value = "1")]
    level: NonZeroUsize,
    /// Where the browser game is; by default the address in the game's settings, or the build's, or none
    #[arg(long, value_name = "URL")]
    site: Option<String>,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    if arguments.path.as_os_str() == "-" && arguments.moves.as_deref() == Some("-") {
        clap::Error::raw(ErrorKind::ArgumentConflict, "PATH and MOVES cannot both be standard input\n").exit();
    }
    let (payload, index) = (payload_of(&arguments.path)?, arguments.level.get() - 1);
    let count = if let LinkPayload::Pack(levels) = &payload { levels.len() } else { 1 };
    let level = payload.level(index).ok_or_else(|| input::no_such_level(&arguments.path, arguments.level, count))?;
    let walked = arguments.moves.as_ref().map(|moves| route::replay(&input::route(moves)?, level)).transpose()?;
    let link = Link { route: walked.map(|(moves, _)| Route { moves, hinted: false }), payload, index };
    let site = arguments.site.clone().unwrap_or_else(|| Settings::of_player().site().into());
    let text = at_site(&site, &link.fragment()?);
    if site.trim().is_empty() {
        tell(&"note: this link cannot be clicked, as it has no site. Paste it into the game, or give `--site URL`.");
    }
    if let Some(warning) = length_warning(&text) {
        tell(&format_args!("warning: {warning} Send the file instead; `latchkey pack` makes one file of a folder."));
    }
    Ok(writeln!(out, "{text}")?)
}
