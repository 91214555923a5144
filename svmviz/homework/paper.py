"""A sheet for each student, its key, and all answers as a table. A browser prints the pages."""

import csv
import io
import json
from collections.abc import Callable, Iterator, Sequence
from html import escape
from urllib.parse import quote

from svmviz.decks.markup import ON_THE_STAGE
from svmviz.decks.reader.deck import Deck
from svmviz.export.table import text_cell
from svmviz.homework.problems import Assignment, Problem
from svmviz.katex import files as katex
from svmviz.web.files import WEB

PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
@page {{ margin: 16mm 18mm; }}
body {{ max-width: 180mm; margin: auto; font: 11pt/1.35 Georgia, serif; }}
article + article {{ break-before: page; }}
section {{ display: flow-root; padding-top: 3mm; break-inside: avoid; }}
h1 {{ font-size: 15pt; }}
h2 {{ margin: 0; font-size: 12.5pt; }}
p {{ margin: 0.4em 0; }}
img {{ max-width: 100%; height: auto; }}
table:has(+ p > img) {{ float: left; margin-top: 4mm; }}
table + p > img {{ display: block; width: 122mm; margin-left: auto; }}
.blank {{ clear: both; padding-top: 4mm; border-bottom: 1px solid #999; }}
{katex}
</style>
{sheets}
<script type="module">
const source = (text) => `data:text/javascript,${{encodeURIComponent(text)}}`;
const [katex, {{ markupOf }}] = await Promise.all({scripts}.map((text) => import(source(text))));
for (const node of document.querySelectorAll("sv-tex"))
  node.innerHTML = markupOf(katex.default, node.dataset.latex, "display" in node.dataset);
</script>
</html>
"""


class Paper:
    """A student without a name writes their own on the sheet."""

    def __init__(self, deck: Deck, assignments: Sequence[Assignment], names: Sequence[str]) -> None:
        self.deck, self.assignments, self.names = deck, assignments, names
        self.medium = ON_THE_STAGE._replace(source=lambda name: f'src="{deck.images[name]}"')

    def problems(self, sheet: int) -> Iterator[tuple[str, Problem]]:
        for each in self.assignments:
            yield each.title, each.problems[sheet % len(each.problems)]

    def sheets(self) -> bytes:
        return self._page(self.deck.title, self._question)

    def key(self) -> bytes:
        return self._page(f"{self.deck.title}: the key", lambda p: p.solution(self.medium))

    def answers(self) -> bytes:
        """The byte-order mark tells Excel that it is UTF-8."""
        file = io.StringIO()
        writer = csv.writer(file)
        writer.writerow(["sheet", "student", "problem", "part", "answer"])
        for sheet, name in enumerate(self.names):
            for title, problem in self.problems(sheet):
                for gap in problem.gaps:
                    chosen = text_cell(", ".join(gap.options[k] for k in gap.right))
                    texts = map(text_cell, (name, title, gap.label))
                    writer.writerow([sheet + 1, *texts, chosen or round(gap.value, 6) + 0.0])
        return file.getvalue().encode("utf-8-sig")

    def _question(self, problem: Problem) -> str:
        picture = f"data:image/svg+xml,{quote(problem.picture, safe=' =:/,()')}"
        labels = (
            label
            for part in problem.question.parts
            for label in [label for label, _ in part.options] or [part.subject]
        )
        blanks = "".join(f'<p class="blank">{escape(label)}:</p>' for label in labels)
        return problem.statement(self.medium, picture) + blanks

    def _page(self, title: str, content: Callable[[Problem], str]) -> bytes:
        articles = []
        for sheet, name in enumerate(self.names):
            whose = f"Sheet {sheet + 1}, for {name or '_' * 30}"
            sections = (
                f"<section><h2>{escape(heading)}</h2>{content(problem)}</section>"
                for heading, problem in self.problems(sheet)
            )
            head = f"<h1>{escape(title)}</h1><p>{escape(whose)}</p>"
            articles.append(f"<article>{head}{''.join(sections)}</article>")
        texts = katex.texts()
        scripts = [texts["script"], (WEB / "formulas/options.js").read_text("utf-8")]
        return PAGE.format(
            title=escape(title),
            katex=texts["style"],
            sheets="\n".join(articles),
            scripts=json.dumps(scripts).replace("<", "\\u003c"),
        ).encode()
