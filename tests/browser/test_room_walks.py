"""Seeded walks of a lecturer and two phones through a deck, with reloads, restarts and edits.

Three things must hold after every step:
- an answer that the room has taken is counted whenever its round is on show, and is in the CSV;
- no screen has shown a question's answer before its reveal, not even for one frame;
- the projector has shown no answers of an open round that the lecturer has not asked to see.
"""

import csv
import random
import re
import sys
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from benchmarks import harness
from tests.browser.room import PHONE
from tests.browser.test_decks import answer, click_on, form, turn_to

pytestmark = pytest.mark.slow

MARGINS = {"First": 2, "Second": 4, "Third": 6}  # each is the distance of the slide's two points
SLIDE = """## {title}

How wide? {words}

```scene
C = inf
ask = "margin"
reveal = ["margins"]
```

```points
x1,x2,class
0,0,-
{margin},0,+
```

"""
# Notes every state of the page in which an answer is written or a margin is drawn.
WATCH = """() => {
  window.given = new Set();
  new MutationObserver(() => {
    const title = document.querySelector(".sv-head h1")?.textContent ?? "";
    const drawn = document.querySelector("[data-testid=stage]")?.dataset.margin;
    const said = /margin 2\\/‖w‖ = (\\d+)/.exec(document.querySelector(".sv-root")?.textContent);
    if (drawn) given.add(Math.round(drawn));
    if (said) given.add(Number(said[1]));
    if (/✓ Right/.test(document.body?.textContent)) given.add(title);
  }).observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
}"""


class Walk:
    def __init__(self, visit, file, stack, seed):
        self.file, self.stack, self.draw = file, stack, random.Random(seed)
        self.port, self.edits = harness.free_port(), 0
        self.rounds = {title: [{}] for title in MARGINS}  # each phone's answer
        self.closed, self.revealed = set(), set()
        self.save()
        self.serve()
        self.tab = visit(f"http://127.0.0.1:{self.port}/")
        self.rehearse()
        self.tab.press("Invite the room")
        link = self.tab.page.get_by_test_id("join-address").filter(visible=True)
        address = link.get_attribute("href")
        self.tab.page.keyboard.press("Escape")
        self.tab.settle().page.evaluate(WATCH)
        self.tab.page.add_init_script(f"({WATCH})()")
        self.phones = [
            visit(address, before=lambda page: page.add_init_script(f"({WATCH})()"), **PHONE)
            for _ in range(2)
        ]

    def save(self):
        slides = (SLIDE.format(title=t, margin=m, words=self.edits) for t, m in MARGINS.items())
        self.file.write_text("".join(slides))

    def serve(self):
        command = [sys.executable, "-m", "svmviz", "open", self.file, "--port", self.port]
        self.stack.enter_context(harness.listening([*command, "--no-browser"], self.port))

    def rehearse(self):
        for title, margin in reversed(MARGINS.items()):
            answer(turn_to(self.tab, title), str(margin))
            expect(form(self.tab)).to_contain_text("✓ Right.")
            click_on(self.tab)
        self.title = "First"
        self.tab.page.mouse.move(100, 690)

    @property
    def step(self):
        dots = self.tab.settle().page.locator(".sv-dots .sv-dot")
        return [dot.get_attribute("aria-pressed") for dot in dots.all()].index("true")

    def page(self, by):
        titles, step = list(MARGINS), self.step
        if 0 <= step + by <= 1:
            self.closed |= {self.title} if by > 0 else set()
            self.revealed |= self.closed
        elif 0 <= titles.index(self.title) + by < len(titles):
            self.title = titles[titles.index(self.title) + by]
        click_on(self.tab, key="PageDown" if by > 0 else "PageUp")

    def down(self):
        self.page(1)

    def up(self):
        self.page(-1)

    def jump(self):
        self.title = self.draw.choice(list(MARGINS))
        turn_to(self.tab, self.title)

    def answer(self):
        if self.title in self.closed:
            return self.again()
        k = self.draw.randrange(2)
        phone, text = self.phones[k], str(self.draw.choice([1, 3, 5, 7]))
        expect(phone.page.get_by_role("heading", name=self.title)).to_be_visible()
        expect(form(phone).get_by_role("textbox")).to_have_value(
            self.rounds[self.title][-1].get(k, "")
        )
        answer(phone.settle(), text)
        expect(phone.settle().page.get_by_text("Your answer is in")).to_be_visible()
        self.rounds[self.title][-1][k] = text
        return None

    def again(self):
        self.tab.page.keyboard.press("g")
        self.rounds[self.title] += [{}] if self.rounds[self.title][-1] else []
        self.closed.discard(self.title)

    def reload(self):
        self.draw.choice([self.tab, *self.phones]).reload()

    def restart(self):
        self.stack.close()
        self.serve()
        for phone in self.phones:
            expect(phone.page.get_by_text(re.compile("Reconnecting|Waiting"))).to_have_count(0)

    def edit(self):
        self.edits += 1
        self.save()
        for each in (self.tab, *self.phones):
            expect(each.page.get_by_text(f"How wide? {self.edits}")).to_be_visible()

    def check(self):
        latest = self.rounds[self.title][-1]
        if not latest and self.step == 0:
            self.closed.discard(self.title)
        expect(self.tab.page.get_by_text(re.compile(rf"\b{len(latest)} of 2 have"))).to_be_visible()
        chart = self.tab.settle().page.get_by_test_id("chart")
        assert chart.is_visible() == (self.title in self.closed and any(self.rounds[self.title]))
        for each in (self.tab, *self.phones):
            given = each.page.evaluate("[...given]")
            assert {*given} <= {MARGINS[title] for title in self.revealed}

    def downloaded(self):
        self.tab.page.mouse.move(120, 690)
        self.tab.press("Invite the room")
        self.tab.press("Answers, or a new class")
        with self.tab.download("Download as CSV").path().open(encoding="utf-8-sig") as file:
            return sorted((x["title"], int(x["round"]), x["answer"]) for x in csv.DictReader(file))


@pytest.mark.parametrize("seed", [1, 2])
def test_no_answer_is_lost_and_none_is_given_away(visit, tmp_path, seed):
    with ExitStack() as stack:
        walk = Walk(visit, tmp_path / "deck.md", stack, seed)
        moves = [*["answer"] * 8, *["down"] * 4, *["up"] * 3, "jump", "jump", "reload", "reload"]
        moves += ["again", "edit", "restart"]
        walk.draw.shuffle(moves)
        for number, move in enumerate(["answer", *moves]):
            print(number, move, walk.title)
            getattr(walk, move)()
            walk.check()
        assert walk.downloaded() == sorted(
            (title, k, text)
            for title, rounds in walk.rounds.items()
            for k, answers in enumerate(rounds, 1)
            for text in answers.values()
        )
        walk.tab.press("New class")
        expect(walk.tab.page.get_by_role("dialog")).to_contain_text("0 joined")
        walk.tab.page.keyboard.press("Escape")
        expect(walk.tab.page.get_by_text("0 of 0 have answered")).to_be_visible()
        assert walk.step == 0
