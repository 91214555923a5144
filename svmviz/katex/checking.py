"""Whether KaTeX can set a formula. QuickJS runs it, or on the site the browser itself."""

import re
import sys
from collections.abc import Callable
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from svmviz.katex import files

WRITTEN = Path(__file__).with_name("checker.js")  # by the site's build, whose Python has no KaTeX
_OPTIONS = Path(__file__).parents[1] / "web" / "formulas" / "options.js"


@cache
def program() -> str:
    """JavaScript whose value is `causeOf` of the stage, with the stage's options."""
    body, _, exports = files.script().rpartition("export")
    default = re.search(r"([\w$]+) as default", exports)
    assert default
    options = re.sub(r"^export ", "", _OPTIONS.read_text("utf-8"), flags=re.MULTILINE)
    return (
        "(() => { const console = { warn() {}, log() {}, error() {} };"
        f"const katex = (() => {{ {body}; return {default[1]}; }})();\n{options}\n"
        "return (latex, display) => causeOf(katex, latex, display); })()"
    )


def checker() -> Callable[[str, bool], str]:
    """From LaTeX and whether it is a display, to KaTeX's objection or "". It is for one thread."""
    check: Callable[[str, bool], str]
    if sys.platform == "emscripten":
        from pyodide.code import run_js

        check = run_js(WRITTEN.read_text("utf-8"))
    elif not find_spec("quickjs"):  # it has no wheel for an Intel Mac, or for Windows on ARM
        return lambda latex, display: ""
    else:
        import quickjs

        check = quickjs.Context().eval(program())
    return check
