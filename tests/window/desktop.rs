//! Runs the real binary on a private X server for a test, and drives it with xdotool.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::sleep;
use std::time::{Duration, Instant};

use tempfile::TempDir;

/// How long a test waits for anything. It is generous, because its only purpose is to turn a hang into a failure.
const PATIENCE: Duration = Duration::from_secs(120);

/// This lock makes window tests run one at a time, because drawing in software takes every core.
static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());

pub struct Desktop {
    server: Child,
    display: String,
    game: Option<Child>,
    /// Other programs that the test has started, such as a compositor or a sound server.
    services: Vec<Child>,
    folder: TempDir,
    _turn: MutexGuard<'static, ()>,
}

impl Desktop {
    pub fn new() -> Self {
        let _turn = ONE_AT_A_TIME.lock().unwrap_or_else(PoisonError::into_inner);
        let folder = tempfile::tempdir().unwrap();
        let mut server = Command::new("Xvfb")
            .args(["-displayfd", "1", "-noreset", "-screen", "0", "1280x720x24", "-fbdir"])
            .arg(folder.path())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("window tests need Xvfb, which scripts/test installs");
        let number = BufReader::new(server.stdout.take().unwrap()).lines().next().expect("Xvfb did not start").unwrap();
        Self { server, display: format!(":{number}"), game: None, services: Vec::new(), folder, _turn }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    pub fn command(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        command.current_dir(self.folder.path()).env("DISPLAY", &self.display).env_remove("WAYLAND_DISPLAY");
        command.env("LATCHKEY_HOME", self.path("home")).env("XDG_RUNTIME_DIR", self.folder.path());
        command.env("HOME", self.folder.path()).env_remove("XDG_CONFIG_HOME").env_remove("PULSE_SERVER");
        command
    }

    pub fn latchkey(&self) -> Command {
        self.command(env!("CARGO_BIN_EXE_latchkey"))
    }

    /// Starts the game, with its standard output in the file `out`, and returns its process id once it has drawn.
    pub fn launch(&mut self, arguments: &[&str]) -> u32 {
        let id = self.start_game(self.latchkey().args(arguments));
        self.xdotool("search --onlyvisible --name Latchkey windowfocus --sync");
        id
    }

    pub fn start_game(&mut self, game: &mut Command) -> u32 {
        let [out, errors] = ["out", "errors"].map(|name| File::create(self.path(name)).unwrap());
        let id = self.game.insert(game.stdout(out).stderr(errors).spawn().unwrap()).id();
        self.wait_until("the first frame", |desktop| desktop.pixels(0x0b1020) > 1000);
        id
    }

    /// Starts a program that runs until the test ends, with its standard output in a file of its name.
    pub fn start_service(&mut self, program: &str, arguments: &[&str]) {
        let out = File::create(self.path(program)).unwrap();
        let service = self.command(program).args(arguments).stdout(out).stderr(Stdio::null()).spawn();
        self.services
            .push(service.unwrap_or_else(|_| panic!("this test needs {program}, which scripts/test installs")));
    }

    pub fn signal(&self, name: &str) {
        let script = format!("kill -s {name} {}", self.game.as_ref().unwrap().id());
        self.command("sh").args(["-c", &script]).status().unwrap();
    }

    pub fn xdotool(&self, arguments: &str) {
        let status = self.command("xdotool").args(arguments.split_whitespace()).status();
        assert!(status.expect("window tests need xdotool, which scripts/test installs").success());
    }

    /// Presses the keys named in `keys`, 5 ms apart.
    pub fn press(&self, keys: &str) {
        self.xdotool(&format!("key --delay 5 {keys}"));
    }

    pub fn walk(&self, route: &str) {
        let key = |letter| ["Up ", "Down ", "Left ", "Right "]["UDLR".find(letter).unwrap()];
        self.press(&route.chars().map(key).collect::<String>());
    }

    /// How many pixels of the screen have this colour, give or take rounding.
    pub fn pixels(&self, rgb: u32) -> usize {
        let dump = fs::read(self.path("Xvfb_screen0")).unwrap();
        let screen = &dump[dump.len() - 1280 * 720 * 4..];
        let matches =
            |pixel: &&[u8]| pixel.iter().zip(rgb.to_le_bytes()).take(3).all(|(&is, want)| is.abs_diff(want) <= 1);
        screen.chunks_exact(4).filter(matches).count()
    }

    #[track_caller]
    pub fn wait_until(&mut self, what: &str, mut is_so: impl FnMut(&mut Self) -> bool) {
        let began = Instant::now();
        while !is_so(self) {
            assert!(began.elapsed() < PATIENCE, "no sign of {what}. The game said:\n{}", self.read("errors"));
            sleep(Duration::from_millis(50));
        }
    }

    /// Waits for the first escape, and returns the line that `play --json` printed for it.
    pub fn escape(&mut self) -> serde_json::Value {
        self.wait_until("an escape", |desktop| desktop.read("out").ends_with('\n'));
        serde_json::from_str(self.read("out").lines().next().unwrap()).unwrap()
    }

    pub fn wait_for_exit(&mut self) {
        self.wait_for_exit_with(0);
    }

    pub fn wait_for_exit_with(&mut self, status: i32) {
        self.wait_until("the game's end", |desktop| desktop.game.as_mut().unwrap().try_wait().unwrap().is_some());
        assert_eq!(self.game.take().unwrap().wait().unwrap().code(), Some(status), "{}", self.read("errors"));
        self.wait_until("an empty screen", |desktop| desktop.pixels(0x0b1020) == 0);
    }
}

impl Drop for Desktop {
    fn drop(&mut self) {
        for child in self.game.iter_mut().chain(self.services.iter_mut().rev()).chain([&mut self.server]) {
            _ = child.kill();
            _ = child.wait();
        }
    }
}
