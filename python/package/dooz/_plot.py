"""Learning curves, side by side."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from os import PathLike
from typing import Literal

from dooz._native import Model, draw_curves


@dataclass(frozen=True)
class Picture:
    """A notebook shows it."""

    svg: str = field(repr=False)

    def _repr_svg_(self) -> str:
        return self.svg


def plot(
    runs: Mapping[str, Model | Iterable[Model]],
    out: str | PathLike[str] | None = None,
    *,
    title: str | None = None,
    panels: str | Iterable[str] = (),
    band: Literal["range", "sd", "none"] = "range",
    force: bool = False,
) -> Picture:
    """Draws the curves of up to eight runs, each a model or the models of several seeds.

    `out` is a .png or an .svg to save. It replaces only a picture of dooz's, unless `force` is set.
    A panel is "unbeatable" or a column of `Model.log`, such as "optimal" or "loss".
    """
    if not isinstance(runs, Mapping):
        raise TypeError('give each run a name, as in dooz.plot({"mine": model})')

    seeds = [
        (str(name), [run] if isinstance(run, Model) else list(run))
        for name, run in runs.items()
    ]
    names = [panels] if isinstance(panels, str) else list(panels)
    return Picture(draw_curves(seeds, out, title, names, band, force))
