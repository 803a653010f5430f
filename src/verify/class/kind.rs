//! What kind of bot a file is, and how that kind is run.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::Path;

use crate::player::exec::python::{self, Form};
use crate::player::exec::{Launch, StartError};

/// So much of a file is read to tell what it is.
const START_BYTES: u64 = 256 << 10;

const INTERPRETERS: [(&str, &[&str]); 6] = [
    ("js", &["node"]),
    ("mjs", &["node"]),
    ("rb", &["ruby"]),
    ("sh", &["bash"]),
    ("java", &["java"]),
    ("jar", &["java", "-jar"]),
];

/// Work that was handed in, and that cannot be run as it is.
const UNBUILT: [&str; 13] = [
    "c", "cc", "cpp", "cs", "go", "hs", "kt", "rs", "ts", "ipynb", "zip", "rar", "7z",
];

/// How a script starts, and a program of Linux, Windows or macOS.
const PROGRAM_STARTS: [&[u8]; 4] = [b"#!", b"\x7fELF", b"MZ\x90", b"\xcf\xfa\xed\xfe"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Function,
    PythonProgram,
    Interpreted(&'static [&'static str]),
    Executable,
}

/// What a file may be, the likeliest first. `None` if it is nobody's bot, such as a table.
pub(super) fn kinds_of(file: &Path) -> Option<Vec<Kind>> {
    let extension = file.extension().unwrap_or_default().to_ascii_lowercase();
    let interpreter = INTERPRETERS.iter().find(|(known, _)| extension == *known);
    let start = start_of(file);

    if extension == "py" {
        Some(python_kinds(&String::from_utf8_lossy(&start)))
    } else if let Some((_, words)) = interpreter {
        Some(vec![Kind::Interpreted(words)])
    } else if PROGRAM_STARTS.iter().any(|it| start.starts_with(it)) {
        Some(vec![Kind::Executable])
    } else {
        UNBUILT.iter().any(|it| extension == *it).then(Vec::new)
    }
}

/// A file that reads its input may be a program, or a function with a game of its own.
fn python_kinds(source: &str) -> Vec<Kind> {
    let reads_lines = ["stdin", "fileinput", "open(0"]
        .iter()
        .any(|it| source.contains(it));
    let reads = reads_lines || source.contains("input(");

    match (reads_lines, reads) {
        (true, _) => vec![Kind::PythonProgram, Kind::Function],
        (false, true) => vec![Kind::Function, Kind::PythonProgram],
        (false, false) => vec![Kind::Function],
    }
}

pub(super) fn mentions(file: &Path, text: &str) -> bool {
    String::from_utf8_lossy(&start_of(file)).contains(text)
}

fn start_of(file: &Path) -> Vec<u8> {
    let mut start = Vec::new();

    // A file that cannot be read says so when it is copied.
    let _ = File::open(file).and_then(|file| file.take(START_BYTES).read_to_end(&mut start));
    start
}

/// A missing interpreter must not look like the student's crash.
fn is_on_the_path(program: &str) -> bool {
    let file = format!("{program}{}", std::env::consts::EXE_SUFFIX);
    let path = std::env::var_os("PATH").unwrap_or_default();

    std::env::split_paths(&path).any(|folder| folder.join(&file).is_file())
}

impl Kind {
    pub(super) fn launch(self, file: &Path, form: &Form) -> Result<Launch, StartError> {
        let words = match self {
            Self::Function => return python::function(file, form),
            Self::PythonProgram => return python::program(file),
            Self::Interpreted(words) if is_on_the_path(words[0]) => words,
            Self::Interpreted(words) => {
                let (program, cause) = (words[0].into(), ErrorKind::NotFound.into());
                return Err(StartError::Refused { program, cause });
            }
            Self::Executable => &[],
        };

        let mut launch = Launch::new(words.iter().map(OsStr::new).chain([file.as_os_str()]));
        launch.folder = file.parent().map(Path::to_owned);
        Ok(launch)
    }
}
