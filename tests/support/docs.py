"""The examples in the docs, so that tests can run them."""

import os
import subprocess
import sys
from pathlib import Path

from markdown_it import MarkdownIt

DOCS = Path(__file__).resolve().parents[2] / "docs"
EXAMPLE_ADDRESS = "http://127.0.0.1:8000"


def code_blocks(page, language):
    tokens = MarkdownIt().parse((DOCS / page).read_text())
    return [token.content for token in tokens if token.type == "fence" and token.info == language]


def run_example(code, site, *interpreter, **environment):
    """Run a shell example, or one for `interpreter`, against `site`. Returns what it printed."""
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    return subprocess.check_output(
        [*(interpreter or ["sh", "-ec"]), code.replace(EXAMPLE_ADDRESS, site.url)],
        env=site.environment | {"PATH": path} | environment,
        cwd=site.folder,
        text=True,
    )
