//! Runs the binary for a test, in a temporary folder that holds the test's files.

use std::fs;
use std::io::Write;
use std::process::{Child, Command, Stdio};

use tempfile::TempDir;

pub struct Desk(pub TempDir);

pub struct Outcome {
    pub status: Option<i32>,
    pub out: String,
    pub errors: String,
}

impl Desk {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in files {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        Self(folder)
    }

    pub fn spawn(&self, arguments: &[&str]) -> Child {
        let mut command = Command::new(env!("CARGO_BIN_EXE_latchkey"));
        command.args(arguments).current_dir(self.0.path()).env("LATCHKEY_HOME", self.0.path());
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    }

    pub fn run_on(&self, arguments: &[&str], input: &[u8]) -> Outcome {
        let mut child = self.spawn(arguments);
        // A command that fails early may never read its input.
        let _ = child.stdin.take().unwrap().write_all(input);
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Outcome { status: output.status.code(), out: text(output.stdout), errors: text(output.stderr) }
    }

    pub fn run(&self, arguments: &[&str]) -> Outcome {
        self.run_on(arguments, b"")
    }

    /// Runs a command that must succeed with nothing on standard error, and returns its standard output.
    pub fn output(&self, arguments: &[&str]) -> String {
        let outcome = self.run(arguments);
        assert_eq!((outcome.status, outcome.errors.as_str()), (Some(0), ""));
        outcome.out
    }
}
