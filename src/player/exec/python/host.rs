//! Finds Python, and has it run a host.

use std::ffi::OsString;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use super::Form;
use crate::player::exec::launch::{Launch, StartError};

/// Makes a module of each variable that the first argument names, and runs the last one.
///
/// The current folder goes to the end of the path, so that a classmate's `random.py` hides nothing.
const BOOT: &str = "\
import os, sys
sys.path = [folder for folder in sys.path if folder] + [os.getcwd()]
for name in sys.argv.pop(1).split():
    module = sys.modules[name.lower()] = type(sys)(name.lower())
    exec(compile(os.environ.pop(name), name.lower(), 'exec'), vars(module))
module.main()";

const FUNCTION_HOST: [(&str, &str); 4] = [
    ("DOOZ_LOADER", include_str!("dooz_loader.py")),
    ("DOOZ_FORMS", include_str!("dooz_forms.py")),
    ("DOOZ_FITTING", include_str!("dooz_fitting.py")),
    ("DOOZ_FUNCTION", include_str!("dooz_function.py")),
];

const PROGRAM_HOST: [(&str, &str); 1] = [("DOOZ_PROGRAM", include_str!("dooz_program.py"))];

/// The interpreter itself, since the wrapper of a version manager is slow to start.
static PYTHON: LazyLock<Option<OsString>> = LazyLock::new(|| {
    let names = match std::env::var_os("DOOZ_PYTHON") {
        Some(name) => vec![name],
        None => ["python3", "python", "py"].map(OsString::from).into(),
    };

    names.into_iter().find_map(|name| {
        let question = "import os, sys; sys.stdout.buffer.write(os.fsencode(sys.executable))";
        let answer = Command::new(name)
            .args(["-I", "-c", question])
            .stdin(Stdio::null())
            .output();

        let path = String::from_utf8(answer.ok()?.stdout).ok()?;
        Path::new(&path).is_file().then(|| path.into())
    })
});

/// A process that answers positions with a function in `file`.
pub(crate) fn function(file: &Path, form: &Form) -> Result<Launch, StartError> {
    let mut launch = host(&FUNCTION_HOST, file)?;

    let Form {
        function,
        layout,
        signs,
        returns,
    } = form;
    let words = [
        function.clone(),
        layout.to_string(),
        signs.to_string(),
        returns.to_string(),
    ];

    launch.words.extend(words.map(OsString::from));
    Ok(launch)
}

/// A process that runs the `exec:` program in `file`, and sets its answers apart from all else.
pub(crate) fn program(file: &Path) -> Result<Launch, StartError> {
    host(&PROGRAM_HOST, file)
}

fn host(modules: &[(&'static str, &str)], file: &Path) -> Result<Launch, StartError> {
    let missing = || StartError::NoFile(file.display().to_string());
    let file = std::path::absolute(file)
        .ok()
        .filter(|it| it.is_file())
        .ok_or_else(missing)?;

    let names: Vec<&str> = modules.iter().map(|&(name, _)| name).collect();
    let mut launch = Launch::new([PYTHON.clone().ok_or(StartError::NoPython)?]);

    launch
        .words
        .extend(["-B", "-c", BOOT, &names.join(" ")].map(OsString::from));
    launch.words.extend(file.file_name().map(OsString::from));
    launch.variables = modules
        .iter()
        .map(|&(name, source)| (name, source.into()))
        .collect();
    launch.folder = file.parent().map(Path::to_owned);
    launch.is_host = true;
    Ok(launch)
}
