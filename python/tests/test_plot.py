from xml.etree import ElementTree

import dooz
import pytest


def test_the_built_in_recipes_need_no_checkout(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    assert {"q", "no-symmetry", "3x3-k3-small"} <= set(dooz.recipes())
    assert dooz.train(recipe="q", games=10).recipe["learner"] == "q"
    assert dooz.train(recipe="3x3-k3-small", games=0).parameters == 34

    with pytest.raises(FileNotFoundError, match="nowhere"):
        dooz.train(recipe="nowhere")


def test_runs_are_drawn_together_and_saved(tmp_path):
    runs = {
        "a <net>": dooz.train(games=20),
        "table": (dooz.train(recipe="q", games=20, seed=it) for it in (1, 2)),
    }
    picture = dooz.plot(runs, tmp_path / "both.png", title="Two", panels="optimal")
    text = " ".join(ElementTree.fromstring(picture._repr_svg_()).itertext())

    assert all(it in text for it in ["Two", "a <net>", "table", "Optimal moves"])
    assert (tmp_path / "both.png").read_bytes().startswith(b"\x89PNG")


def test_a_bad_picture_is_refused_and_nothing_is_lost(tmp_path):
    runs, photo = {"net": dooz.load("3x3-k3")}, tmp_path / "photo.svg"
    photo.write_text("not ours")

    for arguments, error, words in [
        ({"runs": {}}, ValueError, "from 1 to 8"),
        ({"runs": {"none": []}}, ValueError, "nothing to draw"),
        ({"runs": [runs["net"]]}, TypeError, "a name"),
        ({"panels": "speed"}, ValueError, "speed"),
        ({"band": "wide"}, ValueError, "range, sd or none"),
        ({"out": tmp_path / "curve.gif"}, ValueError, ".png or .svg"),
        ({"out": photo}, FileExistsError, "force=True"),
    ]:
        with pytest.raises(error, match=words):
            dooz.plot(**{"runs": runs} | arguments)
    assert photo.read_text() == "not ours"
