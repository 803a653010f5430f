"""Run every `sh` block of the README and the docs, and check their relative links.

Each page's blocks run in order, from the root of the repository, with the given binary
on the PATH. They must exit with 0. The files that a page's commands add are removed.
The line `cargo test` is left out, since that is a step of its own in .ci/run.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BLOCK = re.compile(r"^```sh\n(.*?)^```", re.MULTILINE | re.DOTALL)
LINK = re.compile(r"\]\((?!https?:|#)([^)#]+)")


def run_blocks(page: Path, dooz: Path) -> int:
    path = f"{dooz.parent}{os.pathsep}{os.environ['PATH']}"
    blocks = BLOCK.findall(page.read_text().replace("\ncargo test\n", "\n"))
    before = set(ROOT.iterdir())

    try:
        for block in blocks:
            subprocess.run(
                ["bash", "-euo", "pipefail", "-c", block],
                cwd=ROOT,
                env=os.environ | {"PATH": path},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                check=True,
            )
    finally:
        for added in set(ROOT.iterdir()) - before:
            if added.is_dir():
                shutil.rmtree(added)
            else:
                added.unlink()

    return len(blocks)


def main() -> None:
    dooz = Path(sys.argv[1]).resolve()

    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]:
        for target in LINK.findall(page.read_text()):
            if not (page.parent / target).exists():
                sys.exit(f"{page.name} links to {target}, which does not exist")

        print(f"{page.name}: {run_blocks(page, dooz)} blocks ran", flush=True)


if __name__ == "__main__":
    main()
