"""The layers of the code, and the package as it is installed."""

import ast
import re
import subprocess
import sys
import tomllib
from graphlib import TopologicalSorter
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_importing_svmviz_loads_neither_plotly_nor_streamlit():
    code = "import sys, svmviz; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    assert not {"plotly", "streamlit"} & set(loaded)


def test_the_checkout_and_the_command_share_one_private_configuration():
    checkout, command = (
        tomllib.loads((folder / ".streamlit/config.toml").read_text())
        for folder in (ROOT, ROOT / "svmviz/ui")
    )
    assert checkout == command
    assert checkout["server"]["address"] == "127.0.0.1"
    assert checkout["browser"]["gatherUsageStats"] is False
    assert checkout["logger"]["hideWelcomeMessage"] is True  # and so is the "Enable skills" toast


def test_a_frame_loads_no_lesson_reader_export_or_library_that_it_does_not_need():
    code = """
import sys
from svmviz.site.worker import rehearse
from svmviz.core.solver import accelerators
accelerators.INSTALLED = False
rehearse("kernel=rbf&n=40")
print(*sys.modules)
"""
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    assert "svmviz.drawing.tasks.binary" in loaded
    ours = r"svmviz\.(data\.reader|export|drawing\.compare|decks\.|lessons\.(?!kit))"
    theirs = r"(scipy|sklearn|piqp|pandas|pyarrow|PIL|openpyxl|markdown_it|streamlit|plotly)$"
    assert not [name for name in loaded if re.match(f"{ours}|{theirs}", name)]


def test_no_two_modules_of_the_mathematics_import_each_other_even_for_types():
    root = Path(__file__).parents[1]
    imports = {
        ".".join(file.relative_to(root).with_suffix("").parts): {
            name
            for node in ast.walk(ast.parse(file.read_text("utf-8")))
            if isinstance(node, ast.ImportFrom)
            for name in (node.module, *(f"{node.module}.{each.name}" for each in node.names))
        }
        for file in root.glob("svmviz/core/**/*.py")
    }
    assert "svmviz.core.model" in TopologicalSorter(imports).static_order()
