//! What kind of bot a file is, and the throwaway folder in which it runs, apart from all others.

use std::ffi::{OsStr, OsString};
#[cfg(unix)]
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::{fs, io};

use tempfile::TempDir;

use super::marks::Obstacle;
use crate::player::exec::Launch;
use crate::player::exec::python::{self, Form};

/// The most that is copied for one bot, and the largest file that it may write.
pub(super) const MAX_MEGABYTES: u64 = 200;
pub(super) const MAX_FILES: usize = 10_000;

/// Each extension with its interpreter, and the arguments that make that start and do nothing.
const INTERPRETERS: [(&str, &[&str], &[&str]); 6] = [
    ("js", &["node"], &["-e", "0"]),
    ("mjs", &["node"], &["-e", "0"]),
    ("rb", &["ruby"], &["-e", "0"]),
    ("sh", &["bash"], &["-c", ":"]),
    (
        "java",
        &["java"],
        &["--add-modules=jdk.compiler", "-version"],
    ),
    ("jar", &["java", "-jar"], &["-version"]),
];

/// Work that was handed in, and that cannot be run as it is.
const UNBUILT: [&str; 11] = [
    "c", "cc", "cpp", "cs", "go", "hs", "kt", "rs", "ts", "rar", "7z",
];

/// How a script starts, and a program of Linux, Windows or macOS.
const PROGRAM_STARTS: [&[u8]; 4] = [b"#!", b"\x7fELF", b"MZ\x90", b"\xcf\xfa\xed\xfe"];

/// Where programs keep things between runs.
const OWN_FOLDERS: &str =
    "HOME USERPROFILE XDG_CACHE_HOME XDG_CONFIG_HOME XDG_DATA_HOME XDG_STATE_HOME TMPDIR TEMP TMP";

/// Libraries such as numpy would take every core, and memory for each.
const THREAD_COUNTS: [&str; 3] = ["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"];

/// A file that was handed in.
#[derive(Clone)]
pub(super) struct Source {
    pub(super) path: PathBuf,
    /// Its path in the copy.
    pub(super) place: PathBuf,
    /// Its path in the class, for people.
    pub(super) name: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Function,
    PythonProgram,
    /// With its place in [`INTERPRETERS`].
    Interpreted(usize),
    Executable,
}

impl Kind {
    /// What a file may be, the likeliest first. `None` if it is nobody's bot, such as a table.
    pub(super) fn guesses(file: &Path, start: &[u8]) -> Option<Vec<Self>> {
        let extension = file.extension().unwrap_or_default().to_ascii_lowercase();
        let mentions = |text: &str| String::from_utf8_lossy(start).contains(text);

        // A file that reads its input may be a program, or a function with a game of its own.
        if extension == "py" && ["stdin", "fileinput", "open(0"].into_iter().any(mentions) {
            Some(vec![Self::PythonProgram, Self::Function])
        } else if extension == "py" && mentions("input(") {
            Some(vec![Self::Function, Self::PythonProgram])
        } else if extension == "py" || extension == "ipynb" {
            Some(vec![Self::Function])
        } else if let Some(place) = INTERPRETERS.iter().position(|it| extension == it.0) {
            Some(vec![Self::Interpreted(place)])
        } else if PROGRAM_STARTS.iter().any(|it| start.starts_with(it)) {
            Some(vec![Self::Executable])
        } else {
            UNBUILT.iter().any(|it| extension == *it).then(Vec::new)
        }
    }
}

/// A copy of one student's files, and a home. It is removed when dropped.
pub(super) struct Scratch {
    folder: TempDir,
    bot: PathBuf,
    kind: Kind,
    megabytes: usize,
}

impl Scratch {
    /// Copies the bot, and then the smallest `files` first, as far as there is room. The `helpers`
    /// go beside the bot, and replace none of the student's files.
    pub(super) fn new(
        (bot, kind): (&Source, Kind),
        files: &[Source],
        helpers: &[Source],
        megabytes: usize,
    ) -> Result<Self, Obstacle> {
        let not_copied = |cause| Obstacle::Machine(format!("it could not be copied: {cause}"));
        let bytes = |file: &Source| file.path.metadata().map_or(0, |it| it.len());

        if bytes(bot) > MAX_MEGABYTES << 20 {
            let reason = format!("{} takes over {MAX_MEGABYTES} MB", bot.name);
            return Err(Obstacle::Work(reason));
        }
        let folder = TempDir::with_prefix("dooz-").map_err(not_copied)?;
        let work = folder.path().join("work");
        let bot_copy = work.join(&bot.place);

        let mut files: Vec<&Source> = files.iter().collect();
        files.sort_by_cached_key(|file| (file.path != bot.path, bytes(file)));
        let mut total = 0;

        for file in files {
            total += bytes(file);
            if total <= MAX_MEGABYTES << 20 {
                copy(&file.path, &work.join(&file.place)).map_err(not_copied)?;
            }
        }
        for helper in helpers {
            let beside = bot_copy.parent().unwrap_or(&work);
            copy(&helper.path, &beside.join(&helper.place)).map_err(not_copied)?;
        }
        fs::create_dir(folder.path().join("home")).map_err(not_copied)?;

        // Archives lose the permission to run a file.
        #[cfg(unix)]
        fs::set_permissions(&bot_copy, PermissionsExt::from_mode(0o700)).map_err(not_copied)?;

        Ok(Self {
            folder,
            bot: bot_copy,
            kind,
            megabytes,
        })
    }

    pub(super) fn launch(&self, form: &Form) -> Result<Launch, Obstacle> {
        Ok(self.confine(self.unconfined(form)?))
    }

    /// Finds out whether a bot's failure was the machine's: the disk must have room, and an
    /// interpreter that is given nothing to do must start within the same limits.
    pub(super) fn check_the_machine(&self) -> Result<(), Obstacle> {
        let full = |cause| Obstacle::Machine(format!("the temporary folder is unusable: {cause}"));
        let mut file = tempfile::tempfile().map_err(full)?;
        io::Write::write_all(&mut file, &vec![0; 1 << 20]).map_err(full)?;

        let nothing_to_do = match self.kind {
            Kind::Function | Kind::PythonProgram => &["-c", "0"],
            Kind::Interpreted(place) => INTERPRETERS[place].2,
            Kind::Executable => return Ok(()),
        };
        let mut launch = self.unconfined(&Form::default())?;
        let interpreter = launch.words[0].display().to_string();
        (launch.words).splice(1.., nothing_to_do.iter().map(OsString::from));

        let mut command = self.confine(launch).command().map_err(Obstacle::machine)?;
        let said = match command.stdin(Stdio::null()).output() {
            Ok(output) if output.status.success() => return Ok(()),
            Ok(output) => String::from_utf8_lossy(&[output.stderr, output.stdout].concat()).into(),
            Err(cause) => cause.to_string(),
        };

        let limit = self.megabytes;
        let last_words = said.trim().lines().last().unwrap_or("no word");
        Err(Obstacle::Machine(format!(
            "`{interpreter}` does not start on the marking machine, within {limit} MB: {last_words}"
        )))
    }

    fn unconfined(&self, form: &Form) -> Result<Launch, Obstacle> {
        let words = match self.kind {
            Kind::Function => return python::function(&self.bot, form).map_err(Obstacle::machine),
            Kind::PythonProgram => return python::program(&self.bot).map_err(Obstacle::machine),
            Kind::Interpreted(place) => INTERPRETERS[place].1,
            Kind::Executable => &[],
        };

        let mut launch = Launch::new(words.iter().map(OsStr::new).chain([self.bot.as_os_str()]));
        launch.folder = self.bot.parent().map(Path::to_owned);
        Ok(launch)
    }

    /// The limits on memory and on files need Unix.
    fn confine(&self, mut launch: Launch) -> Launch {
        let (home, variables) = (self.folder.path().join("home"), &mut launch.variables);
        let folders = OWN_FOLDERS.split(' ');
        variables.extend(folders.map(|name| (name, home.clone().into())));
        variables.extend(THREAD_COUNTS.map(|name| (name, "1".into())));

        // Java ignores HOME, and sizes its heap by the machine's memory, whatever our limit is.
        let heap = (self.megabytes / 2).max(8);
        let java = format!("-Xms8m -Xmx{heap}m -Duser.home=. -Djava.io.tmpdir=.");
        variables.push(("JAVA_TOOL_OPTIONS", java.into()));

        if cfg!(unix) {
            // The one counts kilobytes, and the other blocks of 512 bytes.
            let (data, file) = (self.megabytes.saturating_mul(1024), MAX_MEGABYTES * 2048);
            let limits = format!("ulimit -d {data}; ulimit -f {file}; ulimit -c 0");
            let script = format!("{{ {limits}; }} 2>/dev/null; exec \"$@\"");

            let shell = ["/bin/sh", "-c", &script, "sh"];
            launch.words.splice(..0, shell.map(Into::into));
        }
        launch
    }
}

/// Of two files with one place, the first stays.
fn copy(file: &Path, place: &Path) -> io::Result<()> {
    if !place.exists() {
        fs::create_dir_all(place.parent().unwrap_or(place))?;
        fs::copy(file, place)?;
    }
    Ok(())
}
