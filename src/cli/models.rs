//! Finding the model that a command means.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use dooz::game::Board;
use dooz::store::{self, StoreError};
use dooz::train::{LearnerKind, Model};

use super::files::DEFAULT_FOLDER;
use super::output;

/// A model, and where it came from.
pub(crate) struct Found {
    /// What to call it in a report. It is safe to print.
    pub(crate) name: String,
    pub(crate) model: Model,
    /// Its file, unless it is built in.
    pub(crate) path: Option<PathBuf>,
}

/// Where `train` saves when it is given no path: `dooz-out/3x3-k3.dooz`.
pub(crate) fn default_path(board: Board, learner: LearnerKind) -> PathBuf {
    let board = board.to_string().replace(' ', "-");
    let suffix = if learner == LearnerKind::Paths {
        "-paths"
    } else {
        ""
    };

    Path::new(DEFAULT_FOLDER).join(format!("{board}{suffix}.dooz"))
}

/// The flags that name `board`, each with a space before it; none for 3×3.
pub(crate) fn board_flags(board: Board) -> String {
    if board == Board::classic() {
        return String::new();
    }
    format!(
        " --size {}x{} -k {}",
        board.rows(),
        board.columns(),
        board.k()
    )
}

/// The player `net`: the model trained in this folder, else the built-in one, if there is either.
pub(crate) fn find_net(board: Board) -> Result<Option<Found>> {
    let path = default_path(board, LearnerKind::Perceptron);

    if !path.exists() {
        let name = format!("net (built in, {board})");
        return Ok(store::built_in(board).map(|model| Found {
            name,
            model,
            path: None,
        }));
    }

    let found = open(&path)?;
    check_board(&found, board)?;
    Ok(Some(Found {
        name: format!("net (trained here: {})", found.name),
        ..found
    }))
}

/// Like [`find_net`], where having no model is an error.
pub(crate) fn net(board: Board) -> Result<Found> {
    find_net(board)?.with_context(|| {
        let flags = board_flags(board);
        let same_size = (1..=8)
            .filter_map(|k| Board::new(board.rows(), board.columns(), k).ok())
            .find(|&other| store::built_in(other).is_some());
        let hint = same_size.map_or(String::new(), |other| {
            format!("; one is built in for -k {}", other.k())
        });

        format!(
            "there is no model for {board}: run `dooz train{flags}`, or name another player{hint}"
        )
    })
}

/// The model in a file, or else the built-in one of that name.
pub(crate) fn open(path: &Path) -> Result<Found> {
    let name = output::harmless(&path.display().to_string());

    if !path.exists() {
        if let Some(model) = store::built_in_named(&name) {
            return Ok(Found {
                name: format!("{name} (built in)"),
                model,
                path: None,
            });
        }

        let built_in: Vec<&str> = store::built_in_names().collect();
        bail!(
            "cannot open {name}: there is no such file or player. The players are net, random, \
             rules, minimax, alphabeta:DEPTH, mcts:PLAYOUTS, exec:COMMAND, a model's path, and \
             the built-in models {}",
            built_in.join(", ")
        );
    }

    let model = match store::load(path) {
        Err(fault @ StoreError::Foreign) => {
            bail!("cannot open {name}: {fault}. A program is written exec:COMMAND")
        }
        model => model.with_context(|| format!("cannot open {name}"))?,
    };
    Ok(Found {
        name,
        model,
        path: Some(path.to_owned()),
    })
}

pub(crate) fn check_board(found: &Found, board: Board) -> Result<()> {
    let (name, own) = (&found.name, found.model.board());

    if own != board {
        bail!("{name} is a model for another board: it plays {own}, not {board}");
    }
    Ok(())
}
