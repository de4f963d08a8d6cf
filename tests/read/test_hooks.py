"""The reader shares its process with whatever a team's MkDocs hooks import."""

import subprocess
import sys

from support import data

HOOK = """\
from pathlib import Path

import pandas as pd

HERE = Path(__file__).parent


def on_config(config):
    frame = pd.read_parquet(HERE / "rows/data/0.parquet")
    (HERE / "seen.txt").write_text(frame.model_id[0])
"""


def test_a_hook_can_read_parquet_with_pandas(tmp_path):
    data.write(tmp_path / "rows", [data.row("acme/model")])
    (tmp_path / "hook.py").write_text(HOOK)
    (tmp_path / "my.yml").write_text("hooks: [hook.py]\n")
    # In a process of its own, because the order of imports matters, and this one has pandas.
    build = [sys.executable, "-m", "trainium_lookup", "build", "--from=rows", "--config=my.yml"]
    ran = subprocess.run(build, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert ran.returncode == 0, ran.stderr
    assert (tmp_path / "seen.txt").read_text() == "acme/model"
