//! The flags that say how a Python function is called.

use crate::player::exec::python::{Form, Layout, Returns, Signs};

#[derive(clap::Args, Clone)]
pub(crate) struct FormArgs {
    /// The name of a Python function [default: best_move]
    #[arg(long, value_name = "NAME", display_order = 820)]
    py_function: Option<String>,

    /// The board that it gets [default: flat]
    #[arg(long, value_name = "flat|nested|string", display_order = 821)]
    py_board: Option<Layout>,

    /// The marks on it, such as X,O,None or 1,-1,0 [default: X,O,space]
    #[arg(
        long,
        value_name = "X,O,EMPTY",
        allow_hyphen_values = true,
        display_order = 822
    )]
    py_marks: Option<Signs>,

    /// What it returns: index (from 0), cell (from 1), row-col (from 0) or row-col-1 [default: index]
    #[arg(long, value_name = "FORM", display_order = 823)]
    py_returns: Option<Returns>,

    /// It is CS50's minimax(board): nested, with X,O,None, and returning row-col
    #[arg(long, display_order = 824)]
    py_cs50: bool,
}

impl FormArgs {
    pub(crate) fn form(&self) -> Form {
        let mut form = if self.py_cs50 {
            Form::cs50()
        } else {
            Form::default()
        };

        form.function = self.py_function.clone().unwrap_or(form.function);
        form.layout = self.py_board.unwrap_or(form.layout);
        form.signs = self.py_marks.clone().unwrap_or(form.signs);
        form.returns = self.py_returns.unwrap_or(form.returns);
        form
    }
}
