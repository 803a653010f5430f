//! From a written command to a program with arguments, without a shell.

use std::ffi::OsString;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::process::Command;

/// Words that only a shell gives a meaning to.
const SHELL_OPERATORS: [&str; 9] = ["|", "||", "&", "&&", ";", "<", ">", ">>", "2>&1"];

/// Why a program was not started.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message says it")]
pub enum StartError {
    #[error("the command is empty: write one after the colon, such as python3 bot.py")]
    Empty,
    #[error("the command has a quote that is not closed, or ends in a backslash")]
    Quoting,
    #[error(
        "`{0}` needs a shell, and none is used unless you ask: write the command as sh -c '...'"
    )]
    NeedsShell(String),
    #[error("there is no file {0}: write the player as py:FILE or py:FILE:FUNCTION")]
    NoFile(String),
    #[error("Python 3 was not found: install it, or name it in the variable DOOZ_PYTHON")]
    NoPython,
    #[error("cannot start `{0}`: {why}", why = explain(.0, .1))]
    Refused(String, io::Error),
}

/// All that it takes to start a program, as often as need be.
#[derive(Clone, Debug, Default)]
pub(crate) struct Launch {
    pub(crate) words: Vec<OsString>,
    pub(crate) variables: Vec<(&'static str, OsString)>,
    pub(crate) folder: Option<PathBuf>,
    /// Whether it is one of our Python hosts, which answer with a line that starts with `!` to say
    /// what has gone wrong.
    pub(crate) is_host: bool,
}

impl Launch {
    pub(crate) fn new(words: impl IntoIterator<Item: Into<OsString>>) -> Self {
        Self {
            words: words.into_iter().map(Into::into).collect(),
            ..Self::default()
        }
    }

    /// Quotes group words as in a shell, but no shell is involved.
    pub(crate) fn parse(command: &str) -> Result<Self, StartError> {
        let words = split(command, std::path::MAIN_SEPARATOR).ok_or(StartError::Quoting)?;

        // An operator in quotes is an ordinary argument.
        let is_bare = |word: &str| command.split_whitespace().any(|written| written == word);
        let is_operator =
            |word: &&String| SHELL_OPERATORS.contains(&word.as_str()) && is_bare(word);

        match words.iter().find(is_operator) {
            Some(operator) => Err(StartError::NeedsShell(operator.clone())),
            None => Ok(Self::new(words)),
        }
    }

    pub(crate) fn command(&self) -> Result<Command, StartError> {
        let (program, arguments) = self.words.split_first().ok_or(StartError::Empty)?;

        let mut command = Command::new(program);
        command.args(arguments).envs(self.variables.iter().cloned());
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        Ok(command)
    }
}

/// Splits as a shell does. But where the backslash is the `separator` of paths, it escapes nothing.
fn split(command: &str, separator: char) -> Option<Vec<String>> {
    if separator != '\\' {
        return shlex::split(command);
    }

    // No command can hold a NUL, so that stands in for a while.
    let words = shlex::split(&command.replace('\\', "\0"))?;
    Some(words.iter().map(|word| word.replace('\0', "\\")).collect())
}

fn explain(program: &str, cause: &io::Error) -> String {
    let path = Path::new(program);
    let has_folder = program.contains(std::path::is_separator);
    let name_interpreter = format!("name its interpreter, as in `python3 {program}`");

    match cause.kind() {
        _ if has_folder && path.is_dir() => "it is a folder; name the program in it".into(),
        ErrorKind::NotFound if !path.is_file() && has_folder => "there is no such file".into(),
        ErrorKind::NotFound if !path.is_file() => "no program of that name is on the PATH".into(),
        ErrorKind::NotFound if has_folder => {
            format!("its #! line names no program that exists; mend it, or {name_interpreter}")
        }
        ErrorKind::NotFound => {
            format!("it is not on the PATH; write ./{program}, or {name_interpreter}")
        }
        ErrorKind::PermissionDenied => {
            format!("it is not executable; use chmod +x, or {name_interpreter}")
        }
        _ => format!("{cause}; if it is a script, {name_interpreter}"),
    }
}

#[cfg(test)]
mod tests {
    use super::split;

    #[test]
    fn a_backslash_stays_in_a_windows_path() {
        let words = split(r#"C:\py\python.exe "\\host\my bots\" .\a\bot.py"#, '\\').unwrap();
        assert_eq!(
            words,
            [r"C:\py\python.exe", r"\\host\my bots\", r".\a\bot.py"]
        );

        assert_eq!(split(r"./my\ bot -x", '/').unwrap(), ["./my bot", "-x"]);
    }
}
