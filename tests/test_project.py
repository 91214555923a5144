"""The layers of the code, and the package as it is installed."""

import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


@pytest.mark.parametrize(
    ("package", "barred"),
    [
        ("core", "plotly streamlit"),
        ("scene", "plotly streamlit"),
        ("lessons", "plotly streamlit"),
        ("figures", "streamlit"),
        ("export", "streamlit"),
    ],
)
def test_a_layer_does_not_import_those_above_it(package, barred):
    modules = ", ".join(
        f"svmviz.{package}.{f.stem}" for f in (ROOT / "svmviz" / package).glob("[a-z]*.py")
    )
    code = f"import sys, {modules}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    assert not set(barred.split()) & set(loaded)


def test_the_checkout_and_the_command_share_one_private_configuration():
    checkout, command = (
        tomllib.loads((folder / ".streamlit/config.toml").read_text())
        for folder in (ROOT, ROOT / "svmviz/ui")
    )
    assert checkout == command
    assert checkout["server"]["address"] == "127.0.0.1"
    assert checkout["browser"]["gatherUsageStats"] is False
