"""The pieces that a deck's text is cut into. Each line keeps its number, for a mistake to name."""

from dataclasses import dataclass, field

from svmviz.core.errors import UserError


class Mistake(UserError):
    def __init__(self, line: int, cause: object) -> None:
        super().__init__(f"Line {line}: {cause}")
        self.line, self.cause = line, str(cause)


@dataclass
class Part:
    """Some of a slide's lines, by their numbers in the file."""

    start: int
    lines: dict[int, str] = field(default_factory=dict)

    @property
    def rows(self) -> list[tuple[int, str]]:
        """An empty one stands wherever lines of other parts lie between two of its own."""
        rows = list[tuple[int, str]]()
        for number, line in self.lines.items():
            if rows and number != rows[-1][0] + 1 and rows[-1][1]:
                rows.append((number, ""))
            rows.append((number, line))
        return rows

    @property
    def text(self) -> str:
        return "\n".join(line for _, line in self.rows).rstrip()


@dataclass
class Section:
    line: int
    heading: str = ""
    id: str = ""
    level: int = 0  # of its heading, if it has one
    divider: bool = False  # under a # heading, which starts a part of the deck
    hidden: bool = False
    incremental: bool = False
    parts: dict[str, Part] = field(default_factory=dict)  # text, solution, notes, scene, points
    choices: list[Part] = field(default_factory=list)
    right: list[int] = field(default_factory=list)
    macros: list[Part] = field(default_factory=list)
    mistakes: list[Mistake] = field(default_factory=list)
    spoilt: Mistake | None = None  # one that may have cost it its scene or its question

    @property
    def is_empty(self) -> bool:
        return not (self.parts or self.choices or self.mistakes)

    def add(self, name: str, number: int, line: str) -> None:
        if line.strip() or name in self.parts:
            self.parts.setdefault(name, Part(number)).lines[number] = line

    def spoil(self, mistake: Mistake) -> None:
        self.mistakes.append(mistake)
        self.spoilt = self.spoilt or mistake
