//! The flags that say how a Python function is called.

use crate::player::exec::python::Form;

const MAX_SIGN_BYTES: usize = 32;

const LAYOUTS: [&str; 10] = [
    "flat",
    "nested",
    "string",
    "tuple",
    "flat-1",
    "flat-1-filled",
    "dict",
    "dict-text",
    "numpy",
    "numpy-flat",
];
const RETURNS: [&str; 6] = ["index", "cell", "row-col", "row-col-1", "col-row", "board"];

#[derive(clap::Args, Clone)]
pub(crate) struct FormArgs {
    /// The name of a Python function. What the --py flags leave open is found by trying
    #[arg(long, value_name = "NAME", display_order = 820)]
    py_function: Option<String>,

    /// The board that it gets
    #[arg(long, value_name = "LAYOUT", value_parser = LAYOUTS, display_order = 821)]
    py_board: Option<String>,

    /// The marks on it, such as X,O,space or X,O,None or 1,-1,0
    #[arg(long, value_name = "X,O,EMPTY", value_parser = parse_marks)]
    #[arg(allow_hyphen_values = true, display_order = 822)]
    py_marks: Option<String>,

    /// How it names its move: an index counts from 0, and a cell from 1
    #[arg(long, value_name = "FORM", value_parser = RETURNS, display_order = 823)]
    py_returns: Option<String>,

    /// It is CS50's minimax(board): nested, with X,O,None, and returning row-col
    #[arg(long, display_order = 824)]
    py_cs50: bool,
}

impl FormArgs {
    pub(crate) fn form(&self) -> Form {
        let or_cs50 = |flag: &Option<String>, value: &str| {
            flag.clone().or(self.py_cs50.then(|| value.into()))
        };

        Form {
            function: or_cs50(&self.py_function, "minimax"),
            board: or_cs50(&self.py_board, "nested"),
            marks: or_cs50(&self.py_marks, "X,O,None"),
            returns: or_cs50(&self.py_returns, "row-col"),
            ..Form::default()
        }
    }
}

fn parse_marks(text: &str) -> Result<String, &'static str> {
    let signs: Vec<&str> = text.split(',').collect();
    let is_plain = |sign: &&str| sign.len() <= MAX_SIGN_BYTES && !sign.contains(char::is_control);

    match signs[..] {
        [x, o, empty] if x != o && x != empty && o != empty && signs.iter().all(is_plain) => {
            Ok(text.to_owned())
        }
        _ => Err("give three different short signs for X, O and an empty cell, such as X,O,space"),
    }
}
