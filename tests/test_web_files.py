"""The hosts that have no folder to load from get every module that they need, in a usable order."""

import re

import pytest

from svmviz.web.files import WEB, modules


@pytest.mark.parametrize("host", ["handout", "notebook", "student", "embed", "streamlit"])
def test_each_import_names_a_module_that_came_before(host):
    seen = set()
    for path, code in modules(f"hosts/{host}.js").items():
        code = re.sub(r"/\*\*.*?\*/", "", code, flags=re.DOTALL)
        assert set(re.findall(r'\b(?:from|import)\s*\(?"([^"]+\.js)"', code)) <= seen, path
        seen.add(f"svmviz/{path}")
    assert "svmviz/stage.js" in seen


def test_a_phone_gets_nothing_of_the_lecturer_or_of_streamlit():
    assert not {"room/lecturer.js", "hosts/streamlit.js"} & set(modules("hosts/student.js"))


def test_no_style_rule_is_nested_in_another_which_safari_16_4_would_drop():
    sheets = list(WEB.parent.rglob("*.css"))
    assert sheets
    for sheet in sheets:
        text, around = re.sub(r"(?s)/\*.*?\*/", "", sheet.read_text("utf-8")), []
        for head, brace in re.findall(r"([^{};]*)([{}])", text):
            if brace == "}":
                around.pop()
                continue
            assert all(each.startswith("@") for each in around), f"{sheet.name}: {head}"
            around.append(head.strip())
