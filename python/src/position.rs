//! `dooz.Position`, and the board that arguments ask for.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use dooz::draw::{self, Format};
use dooz::formats::{Marks, Reader};
use dooz::game::{BoardChoice, Cell, Mark, Outcome, Record, State, Variant, parse_size};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyString};

use crate::arrays::{self, Array};
use crate::errors::{self, refusal};

/// The marks on a board, and the side to move. It never changes.
///
/// `board` is a text such as "xo./.x./...", a list or an array; in numbers, 1 is X and -1 is O.
/// With `size` it may be moves, such as "h8 i9". Without it, the board is empty.
#[pyclass(frozen, eq, module = "dooz")]
#[derive(PartialEq)]
pub(crate) struct Position(pub(crate) State);

#[pymethods]
impl Position {
    #[new]
    #[pyo3(signature = (board=None, size=None, k=None, rule=None, to_move=None, marks=None))]
    fn new(
        board: Option<&Bound<PyAny>>,
        size: Option<&Bound<PyAny>>,
        k: Option<usize>,
        rule: Option<&str>,
        to_move: Option<&str>,
        marks: Option<&str>,
    ) -> PyResult<Self> {
        let choice = board_choice(size, k, rule)?;
        let marks = marks
            .map(str::parse::<Marks>)
            .transpose()
            .map_err(refusal)?;
        let reader = Reader {
            board: choice,
            to_move: side(to_move)?,
            marks,
        };

        let Some(board) = board else {
            let start = State::start(choice.or(Variant::CLASSIC).map_err(refusal)?);

            return match to_move {
                None => Ok(Self(start)),
                Some(_) => reader
                    .state(&start.to_string())
                    .map(Self)
                    .map_err(errors::of_reading),
            };
        };
        read(board, &reader).map(Self)
    }

    /// The legal cells, which count from 1 in reading order.
    #[getter]
    fn moves(&self) -> Vec<usize> {
        self.0.legal_moves().map(Cell::number).collect()
    }

    /// The free cells that renju forbids to the side to move, each with its reason.
    #[getter]
    fn forbidden(&self) -> BTreeMap<usize, String> {
        let reasons = self
            .0
            .forbidden()
            .map(|(cell, foul)| (cell.number(), foul.to_string()));
        reasons.collect()
    }

    /// "x" or "o".
    #[getter]
    fn to_move(&self) -> char {
        self.0.to_move().letter()
    }

    /// "ongoing", "x", "o" or "draw".
    #[getter]
    fn result(&self) -> &'static str {
        Outcome::word(self.0.outcome())
    }

    #[getter]
    fn is_over(&self) -> bool {
        self.0.is_over()
    }

    #[getter]
    fn winning_line(&self) -> Vec<usize> {
        self.0
            .winning_line()
            .into_iter()
            .map(Cell::number)
            .collect()
    }

    /// The rows and the columns.
    #[getter]
    fn size(&self) -> (usize, usize) {
        self.0.board().size()
    }

    #[getter]
    fn k(&self) -> usize {
        self.0.board().k()
    }

    #[getter]
    fn rule(&self) -> String {
        self.0.board().rule().to_string()
    }

    /// The position after these moves, each a cell's number or a name such as "b2".
    /// In five in a row, "pass" gives the turn away.
    #[pyo3(signature = (*cells))]
    fn play(&self, cells: &Bound<pyo3::types::PyTuple>) -> PyResult<Self> {
        let mut position = self.0.clone();

        for cell in cells {
            let is_pass = cell.extract::<&str>().is_ok_and(|it| it == "pass");
            let played = (!is_pass)
                .then(|| free_cell(&position, &cell))
                .transpose()?;

            if let Some(reason) = played.and_then(|cell| foul(&position, cell)) {
                return Err(refusal(reason));
            }
            position.take_turn(played).map_err(refusal)?;
        }
        Ok(Self(position))
    }

    /// The board as int8: 1 for `side`, -1 for the other, and 0 for an empty cell.
    #[pyo3(signature = (side="x"))]
    fn array<'py>(&self, py: Python<'py>, side: &str) -> Array<'py> {
        let (rows, columns) = self.size();
        let own = self::side(Some(side))?.unwrap_or(Mark::X);

        arrays::of_bytes(py, &codes(&self.0, own), "i1", &[rows, columns])
    }

    /// For each cell as int8: 1 if it may be played, and else 0.
    fn mask<'py>(&self, py: Python<'py>) -> Array<'py> {
        let mut mask = vec![0; cell_count(self.0.board())];

        for cell in self.0.legal_moves() {
            mask[cell.index()] = 1;
        }
        arrays::of_bytes(py, &mask, "i1", &[mask.len()])
    }

    #[pyo3(signature = (dtype=None, copy=None))]
    fn __array__<'py>(
        &self,
        py: Python<'py>,
        dtype: Option<Bound<'py, PyAny>>,
        copy: Option<bool>,
    ) -> Array<'py> {
        if copy == Some(false) {
            return Err(refusal("a position's array is always a copy"));
        }

        let array = self.array(py, "x")?;
        dtype.map_or(Ok(array.clone()), |dtype| {
            array.call_method1("astype", (dtype,))
        })
    }

    /// After a pass, no reader takes a finished game's marks. So its last move is made again.
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let (class, mut before) = (py.get_type::<Self>(), self.0.clone());

        if self.is_over()
            && let Some(last) = before.undo()
            && before.legal_moves().any(|cell| cell == last)
        {
            return (class.getattr("play")?, (Self(before), last.number())).into_bound_py_any(py);
        }

        let to_move = (!self.is_over()).then(|| self.to_move());
        let arguments = (
            self.0.to_string(),
            self.size(),
            self.k(),
            self.rule(),
            to_move,
        );
        (class, arguments).into_bound_py_any(py)
    }

    fn __hash__(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.0.hash(&mut hasher);
        hasher.finish()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        let variant = self.0.board();

        match self.0.outcome() {
            None => format!(
                "<Position {} on {variant}, {} to move>",
                self.0,
                self.0.to_move()
            ),
            Some(_) => format!("<Position {} on {variant}, over>", self.0),
        }
    }

    fn _repr_svg_(&self) -> PyResult<String> {
        picture(&Record::new(self.0.clone(), Vec::new()), &[])
    }
}

/// The SVG of a game from `start`, which is a position or a board's name.
#[pyfunction]
pub(crate) fn draw_game(
    start: &Bound<PyAny>,
    moves: Vec<usize>,
    mistakes: Vec<usize>,
) -> PyResult<String> {
    let start = match start.cast::<Position>() {
        Ok(position) => position.get().0.clone(),
        Err(_) => State::start(start.extract::<&str>()?.parse().map_err(refusal)?),
    };
    let moves = moves
        .iter()
        .map_while(|&it| start.board().cell(it))
        .collect();
    picture(&Record::new(start, moves), &mistakes)
}

fn picture(game: &Record, mistakes: &[usize]) -> PyResult<String> {
    let svg = draw::board::picture(game, mistakes, Format::Svg).map_err(refusal)?;
    String::from_utf8(svg).map_err(refusal)
}

/// A size is a number, a pair of rows and columns, or a text such as "4x5".
pub(crate) fn board_choice(
    size: Option<&Bound<PyAny>>,
    k: Option<usize>,
    rule: Option<&str>,
) -> PyResult<BoardChoice> {
    let size = size.map(|size| match size.extract::<[usize; 2]>() {
        Ok([rows, columns]) => Ok((rows, columns)),
        Err(_) => parse_size(&size.to_string()).map_err(refusal),
    });
    let rule = rule.map(str::parse).transpose().map_err(refusal)?;

    Ok(BoardChoice {
        size: size.transpose()?,
        k,
        rule,
    })
}

/// A position, or anything that the library can read as one once Python has written it out.
pub(crate) fn read(board: &Bound<PyAny>, reader: &Reader) -> PyResult<State> {
    if let Ok(position) = board.cast::<Position>() {
        return Ok(position.get().0.clone());
    }

    let text = match board.getattr_opt("tolist")? {
        Some(to_list) => to_list.call0()?.str()?,
        None => board.str()?,
    };
    reader
        .state(&text.to_string_lossy())
        .map_err(errors::of_reading)
}

pub(crate) fn side(letter: Option<&str>) -> PyResult<Option<Mark>> {
    match letter {
        None => Ok(None),
        Some("x" | "X") => Ok(Some(Mark::X)),
        Some("o" | "O") => Ok(Some(Mark::O)),
        Some(other) => Err(refusal(format!("a side is \"x\" or \"o\", not {other:?}"))),
    }
}

/// Why renju forbids this free cell, if it does.
pub(crate) fn foul(position: &State, cell: Cell) -> Option<String> {
    let (name, foul) = (position.board().coordinate(cell), position.foul(cell)?);
    Some(format!(
        "{name} is forbidden in {position}: it makes {foul}"
    ))
}

/// The free cell that `cell` names. It may be a forbidden one.
pub(crate) fn free_cell(position: &State, cell: &Bound<PyAny>) -> PyResult<Cell> {
    let number = match cell.extract::<i64>() {
        Ok(number) if !cell.is_instance_of::<PyBool>() => usize::try_from(number)
            .ok()
            .and_then(|it| position.board().cell(it)),
        _ if cell.is_instance_of::<PyString>() => position.board().parse_cell(cell.extract()?).ok(),
        _ => {
            let written = cell.repr()?;
            let message =
                format!("{written} is no cell: give a number from 1, as in position.moves");
            return Err(PyTypeError::new_err(message));
        }
    };

    let is_free = |&number: &Cell| !position.is_over() && position.mark_at(number).is_none();
    number.filter(is_free).ok_or_else(|| {
        refusal(match position.outcome() {
            Some(_) => format!("the game is over in {position}"),
            None => format!(
                "{cell} is not a free cell of {position}: cells count from 1, as in position.moves"
            ),
        })
    })
}

pub(crate) fn cell_count(board: Variant) -> usize {
    board.size().0 * board.size().1
}

/// Each cell as the byte of an int8: 1 for `own`, −1 for the other side, and 0 if it is empty.
pub(crate) fn codes(position: &State, own: Mark) -> Vec<u8> {
    let code = |cell| match position.mark_at(cell) {
        Some(mark) if mark == own => 1,
        Some(_) => (-1_i8).cast_unsigned(),
        None => 0,
    };
    position.board().cells().map(code).collect()
}
