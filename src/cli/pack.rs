//! `latchkey pack`, which prints levels and folders as one pack file.

use std::io::Write;
use std::path::PathBuf;

use super::Failure;
use crate::format::{check_size, gather, pack_text};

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
    let text = pack_text(&gather(&arguments.paths, arguments.name.as_deref(), arguments.author.as_deref())?);
    check_size(&text, "this pack would be").map_err(|error| error.help("make several packs"))?;
    Ok(out.write_all(text.as_bytes())?)
}
