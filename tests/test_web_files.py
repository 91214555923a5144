"""The hosts that have no folder to load from get every module that they need, in a usable order."""

import re

import pytest

from svmviz.web.files import WEB, files, modules


@pytest.mark.parametrize("host", ["handout", "notebook", "student", "embed", "streamlit"])
def test_each_import_names_a_module_that_came_before(host):
    seen = set()
    for path, code in modules(f"hosts/{host}.js").items():
        code = re.sub(r"/\*\*.*?\*/", "", code, flags=re.DOTALL)
        assert set(re.findall(r'\b(?:from|import)\s*\(?"([^"]+\.js)"', code)) <= seen, path
        seen.add(f"svmviz/{path}")
    assert "svmviz/stage.js" in seen


def test_a_phone_gets_nothing_that_only_the_app_needs():
    apart = {"room/lecturer.js", "hosts/streamlit.js", "table/form.js", "widgets/embedding.js"}
    assert apart <= set(modules("hosts/streamlit.js"))
    assert not apart & set(modules("hosts/student.js"))


def test_the_style_sheets_come_as_one():
    served = files()["styles/stage.css"].decode()
    assert "@import" not in served
    assert (WEB / "styles/decks.css").read_text("utf-8") in served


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
