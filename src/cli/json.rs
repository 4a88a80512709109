//! Writes the output of `--json`, which is one object on each line for every command.

use std::io::{self, Write};

use serde::Serialize;

pub fn write_line(out: &mut impl Write, object: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, object)?;
    writeln!(out)
}
