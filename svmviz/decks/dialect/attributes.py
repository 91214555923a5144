"""Pandoc's attributes, as in {#first .solution width="50%"}."""

import re
from typing import NamedTuple

BRACES = re.compile(r"""\{((?:"[^"\n]{0,500}"|[^{}"\n]){0,500})\}""")
_ONE = re.compile(
    r"""[\s,]*(?:([\w:-]+) *= *(?:"([^"]*)"|'([^']*)'|([^\s"',]*))"""
    r"""|([#.]?)([^\s"'={},.#][^\s"'={},]*))"""
)


class Attributes(NamedTuple):
    id: str
    classes: list[str]  # these and the keys are in lower case
    values: dict[str, str]
    words: list[str]  # those with no sign before them, which Pandoc has only after :::

    def get(self, key: str) -> str:
        return self.values.get(key, self.values.get(f"data-{key}", "")).lower()


def attributes_in(text: str) -> Attributes | None:
    """Of what stands between the braces. None, if it is something else."""
    found, at, text = Attributes("", [], {}, []), 0, text.strip(" \t,")
    while at < len(text):
        if at > 1000 or not (one := _ONE.match(text, at, 2000)):
            return None
        if one[1]:
            found.values[one[1].lower()] = one[2] or one[3] or one[4] or ""
        elif one[5] == "#":
            found = found._replace(id=one[6])
        else:
            (found.classes if one[5] or one[6] == "-" else found.words).append(one[6].lower())
        at = one.end()
    return found


def attributes_at(text: str, at: int) -> tuple[Attributes | None, int]:
    """Those that start at `at`, and where they end. A set such as {a, b} is none."""
    braces = BRACES.match(text, at)
    found = attributes_in(braces[1]) if braces and braces[1].strip() else None
    if not (braces and found) or (found.words and not braces[1].startswith(("#", "."))):
        return None, at
    return found, braces.end()


def without_attributes(heading: str) -> tuple[str, Attributes]:
    at = heading.rfind("{")
    found, end = attributes_at(heading, max(at, 0))
    if found and end == len(heading) and (at == 0 or heading[at - 1] != "]"):
        return heading[:at].rstrip(), found
    return heading, Attributes("", [], {}, [])


def div_attributes(info: str) -> Attributes | None:
    """Of what follows :::, as Pandoc or MyST writes it. Its first word counts as a class."""
    braces = BRACES.match(info)
    first, _, rest = info.partition(" ")
    inner, rest = (braces[1], info[braces.end() :]) if braces else (first, rest)
    if more := BRACES.fullmatch(rest.strip()):
        inner, rest = f"{inner} {more[1]}", ""
    if found := attributes_in(inner):
        found.classes.extend(found.words)
        if rest.strip():
            found.values.setdefault("title", rest.strip())
    return found
