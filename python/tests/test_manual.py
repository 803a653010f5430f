import re
from pathlib import Path

MANUAL = Path(__file__).parents[2] / "docs" / "python.md"


def test_the_manuals_examples_run(tmp_path, monkeypatch):
    blocks = re.findall(
        r"^```python\n(.*?)^```", MANUAL.read_text(), re.MULTILINE | re.DOTALL
    )
    monkeypatch.chdir(tmp_path)

    names = {}
    exec("\n".join(blocks), names)  # noqa: S102
    assert names["report"].losing_line == [1, 2, 4, 3, 7]
