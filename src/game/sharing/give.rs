//! Gives the player a file: as a download in a browser, and at a path of their choice on a desktop.

use std::path::PathBuf;
use std::sync::Arc;

use bevy::prelude::*;

use super::backup::typed_path;
use crate::format::{file_stem, unused_path};
use crate::game::platform::Request;
use crate::game::signal::calling_with;
use crate::game::ui::Notify;
use crate::game::ui::form::{Field, Form};
use crate::host::IS_BROWSER;
use crate::store;

#[derive(Clone, PartialEq)]
pub(super) struct GiveFile {
    name: String,
    extension: &'static str,
    bytes: Arc<[u8]>,
    /// This is `None` until the player has chosen a path.
    path: Option<PathBuf>,
}

impl GiveFile {
    pub fn new(name: &str, extension: &'static str, bytes: Vec<u8>) -> Self {
        Self { name: file_stem(name), extension, bytes: bytes.into(), path: None }
    }
}

pub(super) fn give_file(In(file): In<GiveFile>, mut commands: Commands) {
    match &file.path {
        _ if IS_BROWSER => {
            commands.trigger(Request::Download {
                name: format!("{}.{}", file.name, file.extension),
                bytes: file.bytes.to_vec(),
            });
        }
        None => {
            let path = unused_path(&std::env::home_dir().unwrap_or_default(), &file.name, file.extension);
            let form = Form::new("Make a file to send", [Field::new("File", &path.to_string_lossy())]);
            commands.spawn(form.answered(move |texts| {
                calling_with(give_file, GiveFile { path: Some(typed_path(&texts)), ..file.clone() })
            }));
        }
        Some(path) => commands.notify(match store::create_file(path, &file.bytes) {
            Ok(()) => format!("Saved {}", path.display()),
            Err(error) => format!("Cannot write {}: {error}.", path.display()),
        }),
    }
}
