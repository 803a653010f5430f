import re
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"


def run_examples(page):
    text = (DOCS / page).read_text(encoding="utf-8")
    blocks = re.findall(r"^```python\n(.*?)^```", text, re.MULTILINE | re.DOTALL)

    names = {}
    exec("\n".join(blocks), names)  # noqa: S102
    return names


def test_the_manuals_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert run_examples("python.md")["report"].losing_line == [1, 2, 4, 3, 7]


def test_the_tutorials_update_gives_its_numbers(capsys):
    run_examples("tutorial.md")
    assert capsys.readouterr().out == "0.06 4.997\n"
