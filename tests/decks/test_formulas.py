"""A deck's LaTeX, and the KaTeX that sets it."""

import re

import pytest

from svmviz.decks.formulas import Formulas
from svmviz.decks.macros import macros_in
from svmviz.katex import files
from svmviz.katex.checking import checker
from tests.decks.writing import deck_of

OBJECTION = checker()
MACROS = r"""
\newcommand{\lab}[1][i]{y^{(#1)}} \renewcommand{\xi}[1][i]{\xv^{(#1)}} \def\xv{\mathbf{x}}
\newcommand\ip[2]{\langle #1,#2\rangle} \def\twice#1{#1#1}
\DeclareMathOperator*{\argmin}{arg\,min} \DeclareMathOperator{\sign}{sign}
"""


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        (r"\lab\lab[j]\lab[]", "y^{(i)}y^{(j)}y^{()}"),
        (r"\xi[{a]}]", r"\mathbf{x}^{({a]})}"),
        (r"\ip{w}\xi", r"\langle w,\mathbf{x}^{(i)}\rangle"),
        (r"\twice\alpha b", r"\alpha\alpha b"),
        (r"\tilde\xv\frac\lab\lab", r"\tilde{\mathbf{x}}\frac{y^{(i)}}{y^{(i)}}"),
        (r"\argmin_w\sign", r"\operatorname*{arg\,min}_w\operatorname{sign}"),
        ("95% + b % a comment\n", r"95\% + b"),
        (r"\mathds{R}\mbox{ if $x$}\label{a}", r"\mathbb{R}\text{ if $x$}"),
        (r"\begin{eqnarray*}a&=&b\end{eqnarray*}", r"\begin{darray}{rcl}a&=&b\end{darray}"),
        (r"\text{R&D of max_iter $x_i$}", r"\text{R\&D of max\_iter $x_i$}"),
        (r"\begin{array}{@{}l@{}}a\cr b\end{array}", r"\begin{array}{l}a\\ b\end{array}"),
        (r"\begin{align}a&=b\end{align}", r"\begin{aligned}a&=b\end{aligned}"),
        (r"a\\[4pt]b", r"\begin{gathered}{}a\\[4pt]b\end{gathered}"),
        (r"a&=b\tag1\\&=c\tag2", r"\begin{align*}{}a&=b\tag1\\&=c\tag2\end{align*}"),
        (r"\cancel{b}\textcolor{#123456}{c}\tag{3}", r"\cancel{b}\textcolor{#123456}{c}\tag{3}"),
    ],
)
def test_latex_is_handed_to_katex_as_it_was_meant(written, meant):
    prepared = Formulas(macros_in(MACROS)).prepared(written, display=True)
    assert prepared.strip() == meant
    assert OBJECTION(prepared, True) == ""


@pytest.mark.parametrize(
    ("latex", "words"),
    [
        (r"\nrom{w}", r"\nrom is not known"),
        ("x^a^b", "Double superscript"),
        (r"\left( x", r"\right"),
        (r"\href{https://a.org}{x}", "not allowed"),
        (r"\includegraphics{a.png}", "not allowed"),
        (r"\htmlData{a=b}{x}", "not allowed"),
        (r"x \gdef\a{b}", "line of its own"),
    ],
)
def test_a_bad_formula_is_reported_with_its_line(latex, words):
    (mistake,) = deck_of(f"## A\n::: notes\nOne\n:::\n$$\nx\n$$\nand ${latex}$").mistakes
    assert mistake.startswith("Line 8: ")
    assert words in mistake


def test_a_macro_holds_from_its_slide_on():
    deck = deck_of("## A\n$\\a$\n## B\n$$\n\\newcommand{\\a}{x\n- y}\n$$\n\n$\\a$\n## C\n$\\a$")
    assert [len(slide.mistakes) for slide in deck.slides] == [1, 0, 0]
    assert deck.slides[1].text == "$\\a$"


def test_streamlits_style_sheet_fits_its_script():
    """The two come from different releases of KaTeX, and a later Streamlit may change either."""
    found = files.files()
    style = found[files.STYLE].decode()
    classes = set(re.findall(r"katex-[a-z]+", files.script())) - {"katex-error"}
    assert {"katex-base", "katex-tag"} <= classes <= set(re.findall(r"katex-[a-z]+", style))
    fonts = set(re.findall(r"url\((?!data:)(.*?)\)", style))
    assert {"KaTeX_Main-Regular.woff2", "KaTeX_AMS-Regular.woff2"} <= fonts <= found.keys()
    assert "Source" not in style
