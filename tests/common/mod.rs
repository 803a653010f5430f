//! Running the `dooz` binary in a folder of its own.

use std::path::PathBuf;
use std::sync::LazyLock;

use serde_json::Value;

/// An empty folder to run commands in. It is removed when dropped.
pub(crate) struct Sandbox(tempfile::TempDir);

/// What a command left behind.
#[derive(Debug)]
pub(crate) struct Run {
    pub(crate) code: i32,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Sandbox {
    pub(crate) fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), contents).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    pub(crate) fn command(&self, args: &[&str]) -> std::process::Command {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_dooz"));
        command.args(args).current_dir(self.0.path());
        command.envs(PYTHON.iter().map(|path| ("DOOZ_PYTHON", path)));
        command
    }

    pub(crate) fn run(&self, args: &[&str]) -> Run {
        self.run_with_input(args, "")
    }

    pub(crate) fn run_with_input(&self, args: &[&str], input: impl Into<Vec<u8>>) -> Run {
        let mut command = assert_cmd::Command::from_std(self.command(args));
        let output = command.write_stdin(input).output().unwrap();

        Run {
            code: output.status.code().expect("the command was killed"),
            stdout: String::from_utf8_lossy(&output.stdout).into_owned(),
            stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
        }
    }
}

impl Run {
    #[track_caller]
    pub(crate) fn expect_code(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{}{}", self.stdout, self.stderr);
        self
    }

    /// Checks that the input was refused with a message that holds all of `words`.
    #[track_caller]
    pub(crate) fn expect_refusal(self, words: &[&str]) -> Self {
        for word in words {
            assert!(
                self.stderr.contains(word),
                "no {word:?} in: {}",
                self.stderr
            );
        }
        self.expect_code(2)
    }

    #[track_caller]
    pub(crate) fn json_lines(&self) -> Vec<Value> {
        self.stdout
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }

    /// The one JSON object on standard output.
    #[track_caller]
    pub(crate) fn json(&self) -> Value {
        let mut lines = self.json_lines();
        assert_eq!(lines.len(), 1, "{}{}", self.stdout, self.stderr);
        lines.remove(0)
    }
}

/// Runs one command in an empty folder.
pub(crate) fn dooz(args: &[&str]) -> Run {
    Sandbox::new().run(args)
}

/// Checks cases that mostly wait, each on a thread of its own, so that they wait together.
#[cfg(unix)]
pub(crate) fn together<T: Send>(cases: impl IntoIterator<Item = T>, check: impl Fn(T) + Sync) {
    std::thread::scope(|scope| {
        for case in cases {
            scope.spawn(|| check(case));
        }
    });
}

/// Settings that make a property test seeded and quick.
pub(crate) fn seeded(cases: u32) -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        cases,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}

/// The interpreter itself, found once: a version manager's wrapper is slow to start.
static PYTHON: LazyLock<Option<String>> = LazyLock::new(|| {
    let mut command = std::process::Command::new("python3");
    let answer = command
        .args(["-c", "import sys; print(sys.executable)"])
        .output();
    Some(String::from_utf8(answer.ok()?.stdout).ok()?.trim().into())
});

/// The tests of Python players are skipped without Python, which `cargo test` must not need.
pub(crate) fn lacks_python() -> bool {
    if PYTHON.is_none() {
        eprintln!("skipped: python3 is not installed");
    }
    PYTHON.is_none()
}

/// A record's moves as numbers, with 0 for a pass.
pub(crate) fn played(moves: &[Option<dooz::game::Cell>]) -> Vec<usize> {
    let number = |cell: &Option<dooz::game::Cell>| cell.map_or(0, |cell| cell.number());
    moves.iter().map(number).collect()
}

/// The same result, as the other side sees it.
pub(crate) fn opposite(value: dooz::solve::Value) -> dooz::solve::Value {
    use dooz::solve::Value::{Draw, Loss, Win};

    match value {
        Loss => Win,
        Draw => Draw,
        Win => Loss,
    }
}
