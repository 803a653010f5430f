//! The picture of `dooz.plot`.

use std::path::PathBuf;

use dooz::draw::Format;
use dooz::draw::curves::{self, Options, Series};
use dooz::formats::store::Output;
use pyo3::prelude::*;

use crate::errors::{self, refusal};
use crate::model::Model;

/// The SVG of these runs' curves. With `out`, the picture is also saved there.
#[pyfunction]
pub(crate) fn draw_curves(
    py: Python,
    runs: Vec<(String, Vec<Py<Model>>)>,
    out: Option<PathBuf>,
    title: Option<String>,
    panels: Vec<String>,
    band: &str,
    force: bool,
) -> PyResult<String> {
    let band = band.parse().map_err(refusal)?;
    let options = Options {
        title,
        panels,
        band,
    };
    let logs = |seeds: &[Py<Model>]| seeds.iter().map(|it| it.get().0.log()).collect();

    py.detach(|| {
        let series = runs
            .iter()
            .map(|(label, seeds)| Series::new(label, logs(seeds)));
        let series = Vec::from_iter(series);
        let draw = |format| curves::draw(&series, &options, format).map_err(refusal);

        if let Some(path) = &out {
            let picture = draw(Format::of_path(path).map_err(refusal)?)?;
            let saved = Output::check(path, force, Format::is_own_picture)
                .and_then(|mut file| file.write(&picture));
            saved.map_err(errors::of_saving)?;
        }
        String::from_utf8(draw(Format::Svg)?).map_err(refusal)
    })
}
