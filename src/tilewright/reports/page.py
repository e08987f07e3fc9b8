"""The parts of a report page, as plain data.

A link is the name of another page in the report, and a picture is the name of a file beside them.
"""

from dataclasses import dataclass, field
from typing import Literal

Tone = Literal["", "good", "bad", "muted"]


@dataclass(frozen=True, slots=True)
class Cell:
    """A table cell with text and extras: a link, a note, a colour, a bar or a picture."""

    text: str
    link: str = ""
    note: str = ""  # in small type, underneath
    tone: Tone = ""
    share: float | None = None  # from 0 to 1, shown as a bar
    picture: str | None = None  # small, before a link. An empty name leaves its space blank


Row = list[str | Cell]


@dataclass(frozen=True)
class Table:
    """A table on a report page.

    A heading may start with marks: `>` aligns a column of numbers to the right, `~` hides the
    column on a phone, and `~~` hides it on paper too.
    """

    title: str
    headings: list[str]
    rows: list[Row]
    note: str = ""
    style: Literal["table", "grid", "slip"] = "table"
    kind: Literal["table"] = "table"


@dataclass(frozen=True)
class Figures:
    """Headline numbers, each with its label."""

    title: str
    pairs: list[tuple[str, str]]
    kind: Literal["figures"] = "figures"


@dataclass(frozen=True)
class Text:
    """Lines of text. If they are `folded`, only the title shows until it is clicked."""

    title: str
    lines: list[str]
    folded: bool = False
    kind: Literal["text"] = "text"


@dataclass(frozen=True)
class LineChart:
    title: str
    points: list[tuple[str, float]]
    upside_down: bool = False  # puts the least value at the top, as for places in a table
    kind: Literal["chart"] = "chart"


@dataclass(frozen=True)
class BarChart:
    title: str
    names: list[str]
    series: list[tuple[str, list[int]]]  # stacked, the first lowest
    kind: Literal["bars"] = "bars"

    @property
    def totals(self) -> list[int]:
        return [sum(stack) for stack in zip(*(values for _, values in self.series), strict=True)]


@dataclass(frozen=True, slots=True)
class HookedWord:
    """A word, with the letters that can go in front of it and after it."""

    word: str
    front: str = ""
    back: str = ""
    link: str = ""


@dataclass(frozen=True)
class WordBlock:
    """A list of words, shown in columns."""

    title: str
    words: list[HookedWord]
    note: str = ""
    kind: Literal["words"] = "words"

    @property
    def has_hooks(self) -> bool:
        return any(entry.front or entry.back for entry in self.words)

    @property
    def width(self) -> int:
        """Return a column's width in characters: enough for any word, and 90% of the hooks."""
        hooks = sorted(max(len(entry.front), len(entry.back)) for entry in self.words) or [0]
        return max((len(x.word) for x in self.words), default=0) + hooks[len(hooks) * 9 // 10]


Section = Table | Figures | Text | LineChart | BarChart | WordBlock


@dataclass(frozen=True)
class Page:
    title: str
    sections: list[Section]
    choices: list[list[Cell]] = field(default_factory=list)  # rows of links, each led by a label
    logo: str = ""  # shown in the heading of the whole report
    picture: str = ""  # shown beside the title
