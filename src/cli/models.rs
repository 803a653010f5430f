//! Finding the model that a command means.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, bail};
use dooz::game::Board;
use dooz::gomoku::{self, Rule};
use dooz::store::{self, AnyModel, StoreError};
use dooz::train::{LearnerKind, Model};
use dooz::variant::Variant;

use super::files::DEFAULT_FOLDER;
use super::output;

/// A model, and where it came from.
pub(crate) struct Found<M = Model> {
    /// What to call it in a report. It is safe to print.
    pub(crate) name: String,
    pub(crate) model: M,
    /// Its file, unless it is built in.
    pub(crate) path: Option<PathBuf>,
}

impl<M> Found<M> {
    fn built_in(model: M, board: Variant) -> Self {
        Self {
            name: format!("net (built in, {board})"),
            model,
            path: None,
        }
    }

    fn trained_here(self) -> Self {
        let name = format!("net (trained here: {})", self.name);
        Self { name, ..self }
    }
}

impl Found<AnyModel> {
    pub(crate) fn small(self) -> Result<Found> {
        let Self { name, model, path } = self;

        match model {
            AnyModel::Small(model) => Ok(Found {
                name,
                model: *model,
                path,
            }),
            AnyModel::Large(_) => bail!("{name} is a model for five in a row on a board over 8x8"),
        }
    }

    pub(crate) fn large(self) -> Result<Found<gomoku::Model>> {
        let Self { name, model, path } = self;

        match model {
            AnyModel::Large(model) => Ok(Found {
                name,
                model: *model,
                path,
            }),
            AnyModel::Small(model) => bail!(
                "{name} is a model for another board, {}, and can play no other or guide an engine; \
                 `dooz train --size 15x15` makes one that can",
                model.board()
            ),
        }
    }
}

/// Where `train` saves when it is given no path: `dooz-out/3x3-k3.dooz`.
pub(crate) fn default_path(board: impl Into<Variant>, learner: LearnerKind) -> PathBuf {
    let board = board.into().to_string().replace(' ', "-");
    let suffix = if learner == LearnerKind::Paths {
        "-paths"
    } else {
        ""
    };

    Path::new(DEFAULT_FOLDER).join(format!("{board}{suffix}.dooz"))
}

/// The flags that name `board`, each with a space before it; none for 3×3.
pub(crate) fn board_flags(board: impl Into<Variant>) -> String {
    let board = board.into();
    let (rows, columns) = board.size();

    match (board.small(), board.rule()) {
        (Some(small), _) if small == Board::classic() => String::new(),
        (Some(_), _) => format!(" --size {rows}x{columns} -k {}", board.k()),
        (None, Rule::Freestyle) => format!(" --size {rows}x{columns}"),
        (None, rule) => format!(" --size {rows}x{columns} --rule {rule}"),
    }
}

/// The player `net`: the model trained in this folder, else the built-in one, if there is either.
pub(crate) fn find_net(board: Board) -> Result<Option<Found>> {
    let path = default_path(board, LearnerKind::Perceptron);

    if !path.exists() {
        return Ok(store::built_in(board).map(|model| Found::built_in(model, board.into())));
    }

    let found = open(&path)?;
    check_board(&found, board)?;
    Ok(Some(found.trained_here()))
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

/// The net for five in a row: the one trained in this folder for `board`, else the built-in one.
pub(crate) fn large_net(board: gomoku::Board) -> Result<Found<gomoku::Model>> {
    let path = default_path(board, LearnerKind::Perceptron);

    // Up to 8×8, that path is for the small boards' kind of net.
    if path.exists() && Variant::from(board).small().is_none() {
        return Ok(open_large(&path)?.trained_here());
    }

    let model = store::gomoku::built_in(board.rule());
    let trained_on = model.board().into();
    Ok(Found::built_in(model, trained_on))
}

pub(crate) fn open(path: &Path) -> Result<Found> {
    open_any(path)?.small()
}

pub(crate) fn open_large(path: &Path) -> Result<Found<gomoku::Model>> {
    open_any(path)?.large()
}

/// The model in a file, or else the built-in one of that name.
pub(crate) fn open_any(path: &Path) -> Result<Found<AnyModel>> {
    let name = output::harmless(&path.display().to_string());

    if !path.exists() {
        let small = store::built_in_named(&name).map(AnyModel::from);
        if let Some(model) =
            small.or_else(|| store::gomoku::built_in_named(&name).map(AnyModel::from))
        {
            return Ok(Found {
                name: format!("{name} (built in)"),
                model,
                path: None,
            });
        }

        let built_in = store::built_in_names().chain(store::gomoku::built_in_names());
        bail!(
            "cannot open {name}: there is no such file or player. The players are net, random, \
             rules, minimax, alphabeta:DEPTH, mcts:PLAYOUTS, engine:LIMIT, exec:COMMAND, \
             brain:COMMAND, a model's path, and the built-in models {}",
            built_in.collect::<Vec<_>>().join(", ")
        );
    }

    let model = match load_once(path) {
        Err(fault @ StoreError::Foreign) => {
            bail!("cannot open {name}: {fault}. A program is written exec:COMMAND or brain:COMMAND")
        }
        model => model.with_context(|| format!("cannot open {name}"))?,
    };
    Ok(Found {
        name,
        model,
        path: Some(path.to_owned()),
    })
}

/// A model for five in a row is read once. Its file can be large, and every game of a match must
/// get the same weights, even while a run saves new ones.
fn load_once(path: &Path) -> Result<AnyModel, StoreError> {
    static READ: Mutex<Vec<(PathBuf, AnyModel)>> = Mutex::new(Vec::new());

    let mut read = READ.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, model)) = read.iter().find(|(known, _)| known == path) {
        return Ok(model.clone());
    }

    let model = store::load_any(path)?;
    if model.small().is_none() {
        read.push((path.to_owned(), model.clone()));
    }
    Ok(model)
}

pub(crate) fn check_board(found: &Found, board: Board) -> Result<()> {
    let (name, own) = (&found.name, found.model.board());

    if own != board {
        bail!("{name} is a model for another board: it plays {own}, not {board}");
    }
    Ok(())
}
