//! `dooz.Model`.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use dooz::arena::loader::{LoadError, Models};
use dooz::draw::Format;
use dooz::draw::curves::{self, Options, Series};
use dooz::formats::store;
use dooz::game::State;
use dooz::game::text::counted;
use dooz::train::Metric;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::arrays::{self, Array};
use crate::errors::{self, refusal};
use crate::position::{self, Position, cell_count};

/// A trained net or table, with its recipe and its log. `dooz.train` and `dooz.load` give one.
#[pyclass(frozen, eq, module = "dooz")]
#[derive(PartialEq)]
pub(crate) struct Model(pub(crate) dooz::train::Model);

/// Opens a saved model, or a built-in one such as "3x3-k3" or "15x15-k5".
#[pyfunction]
pub(crate) fn load(py: Python, path: PathBuf) -> PyResult<Model> {
    match py.detach(|| Models::default().open(&path)) {
        Ok(found) => Ok(Model(Arc::unwrap_or_clone(found.model))),
        Err(LoadError::Unknown(_)) => {
            let cause = io::Error::new(
                io::ErrorKind::NotFound,
                "there is no such file or built-in model",
            );
            Err(errors::of_file(&path, &cause))
        }
        Err(error) => Err(errors::of_loader(error)),
    }
}

#[pymethods]
impl Model {
    /// The game that it was trained on, such as "3x3 k3".
    #[getter]
    fn board(&self) -> String {
        self.0.board().to_string()
    }

    #[getter]
    fn games(&self) -> u64 {
        self.0.games()
    }

    #[getter]
    fn parameters(&self) -> usize {
        self.0.parameters()
    }

    /// All settings of its training. `dooz.train(**model.recipe)` trains it again.
    #[getter]
    fn recipe<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let recipe = serde_json::to_string(self.0.recipe());
        py.import("json")?
            .call_method1("loads", (recipe.map_err(refusal)?,))
    }

    /// The log as columns, which `pandas.DataFrame` takes. What was not measured is NaN.
    #[getter]
    fn log<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let (log, columns) = (self.0.log(), PyDict::new(py));
        columns.set_item(
            "games",
            Vec::from_iter(log.points.iter().map(|it| it.games)),
        )?;

        for &metric in Metric::ALL {
            let values = log.points.iter().map(|point| point.get(metric));

            if values.clone().any(|value| value.is_some()) {
                let values: Vec<f64> = values.map(|value| value.unwrap_or(f64::NAN)).collect();
                columns.set_item(metric.column(), values)?;
            }
        }
        Ok(columns)
    }

    /// A copy of each matrix of weights by its name, with a row for each input.
    #[getter]
    fn weights<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let weights = PyDict::new(py);
        let add = |name: &str, rows: usize, values: Vec<f32>| {
            let shape = [rows, values.len() / rows];
            weights.set_item(name, arrays::of_floats(py, values, &shape)?)
        };

        let matrices = self.0.matrices();
        if matrices.is_empty() {
            add(
                "steps",
                1,
                self.0.table().iter().map(|it| it.1 as f32).collect(),
            )?;
        }
        for matrix in matrices {
            add(matrix.name, matrix.rows, matrix.values.to_vec())?;
        }
        Ok(weights)
    }

    /// A row for each position, with a score for each cell. An illegal move scores minus infinity.
    fn scores<'py>(&self, positions: &Bound<'py, PyAny>) -> Array<'py> {
        let (py, batch) = (positions.py(), self.read_batch(positions)?);
        let cells = cell_count(batch.first().map_or(self.0.board(), State::board));
        let mut scores = vec![f32::NEG_INFINITY; batch.len() * cells];

        let scored = for_each(py, &batch, |it| self.0.scores(it).map_err(refusal))?;
        for (row, own) in scores.chunks_mut(cells).zip(scored) {
            own.iter().for_each(|it| row[it.cell.index()] = it.total);
        }
        arrays::of_floats(py, scores, &[batch.len(), cells])
    }

    /// Its cell in each position: the lowest of equals, and 0 where the game is over.
    fn moves<'py>(&self, positions: &Bound<'py, PyAny>) -> Array<'py> {
        let (py, batch) = (positions.py(), self.read_batch(positions)?);
        let cells = for_each(py, &batch, |position| self.move_in(position))?;

        let bytes: Vec<u8> = cells
            .into_iter()
            .flat_map(|it| (it.unwrap_or(0) as i64).to_ne_bytes())
            .collect();
        arrays::of_bytes(py, &bytes, "i8", &[batch.len()])
    }

    /// Its cell in one position.
    fn __call__(&self, position: &Position) -> PyResult<usize> {
        self.move_in(&position.0)?
            .ok_or_else(|| refusal("the game is over"))
    }

    /// Writes the file that the `dooz` command opens. It replaces only a model, unless `force` is set.
    ///
    /// What was there is kept in the folder `dooz-earlier` beside it. This gives that copy's path.
    #[pyo3(signature = (path, *, compact=false, force=false))]
    fn save(
        &self,
        py: Python,
        path: PathBuf,
        compact: bool,
        force: bool,
    ) -> PyResult<Option<PathBuf>> {
        py.detach(|| {
            let compact = compact.then(|| self.0.compact());
            store::save(compact.as_ref().unwrap_or(&self.0), &path, force)
                .map_err(errors::of_saving)
        })
    }

    #[new]
    fn unpickle(bytes: &[u8]) -> PyResult<Self> {
        store::from_bytes(bytes).map(Self).map_err(refusal)
    }

    fn __getnewargs__(&self) -> PyResult<(Vec<u8>,)> {
        Ok((store::to_bytes(&self.0).map_err(refusal)?,))
    }

    fn __repr__(&self) -> String {
        let parameters = counted(self.parameters() as u64, "parameter");
        format!(
            "<Model for {}: {parameters} after {}>",
            self.board(),
            counted(self.games(), "game")
        )
    }

    /// Its learning curve.
    fn _repr_svg_(&self) -> Option<String> {
        let series = Series::new(self.board(), vec![self.0.log()]);
        String::from_utf8(curves::draw(&[series], &Options::default(), Format::Svg).ok()?).ok()
    }
}

impl Model {
    /// Positions on one board. Rows of an array are read as boards of the model's own size.
    fn read_batch(&self, positions: &Bound<PyAny>) -> PyResult<Vec<State>> {
        if positions.is_instance_of::<PyString>() || positions.is_instance_of::<Position>() {
            return Err(refusal(
                "this takes a batch: put a single position in a list",
            ));
        }

        let reader = dooz::game::BoardChoice::from(self.0.board()).into();
        let read = |board: PyResult<Bound<PyAny>>| {
            positions.py().check_signals()?;
            position::read(&board?, &reader)
        };

        let batch: Vec<State> = positions.try_iter()?.map(read).collect::<PyResult<_>>()?;
        if batch.iter().any(|it| it.board() != batch[0].board()) {
            return Err(refusal("the positions of a batch must be on one board"));
        }
        Ok(batch)
    }

    fn move_in(&self, position: &State) -> PyResult<Option<usize>> {
        let moves = self.0.best_moves(position).map_err(refusal)?;
        Ok(moves.first().map(|cell| cell.number()))
    }
}

/// Works without the GIL, and takes it back now and then to look for a Ctrl-C.
fn for_each<T: Send>(
    py: Python,
    batch: &[State],
    work: impl Fn(&State) -> PyResult<T> + Sync,
) -> PyResult<Vec<T>> {
    let mut results = Vec::with_capacity(batch.len());

    for chunk in batch.chunks(1024) {
        results.extend(py.detach(|| chunk.iter().map(&work).collect::<PyResult<Vec<T>>>())?);
        py.check_signals()?;
    }
    Ok(results)
}
