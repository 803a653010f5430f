//! Python functions as players. Each runs in a process of its own, and needs no package.
//!
//! The `.py` files beside this one are the hosts, which speak the `exec:` protocol for them.

use std::ffi::OsString;
use std::fmt;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::LazyLock;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::launch::{Launch, StartError};
use super::process::Process;
use crate::game::{Board, Position};
use crate::limits::Limits;

/// Makes a module of each variable that the first argument names, and runs the last one.
///
/// The file's folder goes to the end of the path, so that a student's `random.py` hides nothing.
/// The folder above it is there for a file that lies in a package.
const BOOT: &str = "\
import os, sys
sys.path = [it for it in sys.path if it] + [os.getcwd(), os.path.dirname(os.getcwd())]
for name in sys.argv.pop(1).split():
    module = sys.modules[name.lower()] = type(sys)(name.lower())
    exec(compile(os.environ.pop(name), name.lower(), 'exec'), vars(module))
module.main()";

const FUNCTION_HOST: [(&str, &str); 5] = [
    ("DOOZ_LOADER", include_str!("dooz_loader.py")),
    ("DOOZ_FORMS", include_str!("dooz_forms.py")),
    ("DOOZ_GUESSES", include_str!("dooz_guesses.py")),
    ("DOOZ_FITTING", include_str!("dooz_fitting.py")),
    ("DOOZ_FUNCTION", include_str!("dooz_function.py")),
];

/// The host counts its own work. This is for a file that hangs, on a machine that may be busy.
const TIME_TO_FIND_THE_FORM: Duration = Duration::from_secs(120);

/// The interpreter itself, since the wrapper of a version manager is slow to start, and the folder
/// of the user's packages, which another `HOME` would hide.
static PYTHON: LazyLock<Option<[String; 2]>> = LazyLock::new(|| {
    let question =
        "import json, site, sys; print(json.dumps([sys.executable, site.getuserbase()]))";
    let names = match std::env::var_os("DOOZ_PYTHON") {
        Some(name) => vec![name],
        None => ["python3", "python", "py"].map(OsString::from).into(),
    };

    names.into_iter().find_map(|name| {
        let mut command = Command::new(name);
        let answer = command.args(["-I", "-c", question]).stdin(Stdio::null());
        serde_json::from_slice(&answer.output().ok()?.stdout).ok()
    })
});

/// How a function is called. What is left open is found by trying.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Form {
    pub(crate) function: Option<String>,
    /// The board's layout, such as `flat` or `nested`.
    pub(crate) board: Option<String>,
    /// The signs for X, O and an empty cell, such as `X,O,space` or `1,-1,0`.
    pub(crate) marks: Option<String>,
    /// How the move is named, such as `index` or `row-col`.
    pub(crate) returns: Option<String>,
    /// The rest of what a host has found, such as the arguments. With it, a host tries nothing.
    #[serde(flatten)]
    pub(crate) found: serde_json::Map<String, serde_json::Value>,
}

/// Why a file has no form.
#[derive(Debug, Deserialize, thiserror::Error)]
#[error("{reason}")]
pub(crate) struct Unfit {
    /// A sentence whose subject, the file, is left out.
    pub(crate) reason: String,
    pub(crate) lacks_package: bool,
}

impl Form {
    /// Has the host that `launch` starts try the function on endgames of `board`.
    pub(crate) fn find(launch: &Launch, board: Board, limits: &Limits) -> Result<Self, Unfit> {
        let unfit = |reason| Unfit {
            reason,
            lacks_package: false,
        };

        let mut host = Process::start(launch, false).map_err(|it| unfit(it.to_string()))?;
        host.allow(limits.clone().with_time(TIME_TO_FIND_THE_FORM));
        host.send(&format!("{} x {}", Position::start(board), board.k()));

        let answer = host.read_line().ok();
        answer
            .and_then(|line| serde_json::from_str(&line).ok())
            .unwrap_or_else(|| Err(unfit("hangs or ends Python while it is tried".into())))
    }
}

/// Prints a form that was found: `best_move(board); board flat; marks X,O,space; returns index`.
impl fmt::Display for Form {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let call = self.found.get("call").and_then(|it| it.as_str());
        let parts = [&self.board, &self.marks, &self.returns];
        let [board, marks, returns] = parts.map(|it| it.as_deref().unwrap_or_default());

        write!(formatter, "{}; ", call.unwrap_or_default())?;
        write!(formatter, "board {board}; marks {marks}; returns {returns}")
    }
}

/// A process that answers positions with a function in `file`.
pub(crate) fn function(file: &Path, form: &Form) -> Result<Launch, StartError> {
    let mut launch = host(&FUNCTION_HOST, file)?;

    let form = serde_json::json!(form).to_string();
    launch.words.push(form.into());
    Ok(launch)
}

/// A process that runs the `exec:` program in `file`, and sets its answers apart from all else.
pub(crate) fn program(file: &Path) -> Result<Launch, StartError> {
    host(&[("DOOZ_PROGRAM", include_str!("dooz_program.py"))], file)
}

fn host(modules: &[(&'static str, &str)], file: &Path) -> Result<Launch, StartError> {
    let found = std::path::absolute(file).ok().filter(|it| it.is_file());
    let file = found.ok_or_else(|| StartError::NoFile(file.display().to_string()))?;
    let [python, packages] = PYTHON.as_ref().ok_or(StartError::NoPython)?;

    let names: Vec<&str> = modules.iter().map(|&(name, _)| name).collect();
    let variables = modules.iter().copied().chain([
        ("PYTHONUSERBASE", packages.as_str()),
        // The order of a set of strings may break a bot's ties, and a mark must not change by it.
        ("PYTHONHASHSEED", "0"),
    ]);

    let mut launch = Launch::new([python, "-B", "-c", BOOT, &names.join(" ")]);
    launch.words.extend(file.file_name().map(OsString::from));
    launch.variables = variables.map(|(name, it)| (name, it.into())).collect();
    launch.folder = file.parent().map(Path::to_owned);
    launch.is_host = true;
    Ok(launch)
}
