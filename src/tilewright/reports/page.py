"""What a page is made of. A link is the name of another page of the same event or list."""

from dataclasses import dataclass, field
from typing import Literal

Tone = Literal["", "good", "bad", "muted"]


@dataclass(frozen=True, slots=True)
class Cell:
    text: str
    link: str = ""
    note: str = ""  # in small type, underneath
    tone: Tone = ""
    share: float | None = None  # from 0 to 1, shown as a bar


Row = list[str | Cell]


@dataclass(frozen=True)
class Table:
    """A heading that starts with > is of figures; one with ~ is left out on a phone, and one with
    ~~ on paper too."""

    title: str
    headings: list[str]
    rows: list[Row]
    note: str = ""
    style: Literal["table", "grid", "slip"] = "table"
    kind: Literal["table"] = "table"


@dataclass(frozen=True)
class Figures:
    title: str
    pairs: list[tuple[str, str]]
    kind: Literal["figures"] = "figures"


@dataclass(frozen=True)
class Text:
    title: str
    lines: list[str]
    folded: bool = False
    kind: Literal["text"] = "text"


@dataclass(frozen=True)
class Chart:
    title: str
    points: list[tuple[str, float]]
    upside_down: bool = False  # for places, of which the least is best
    kind: Literal["chart"] = "chart"


@dataclass(frozen=True)
class Bars:
    title: str
    names: list[str]
    series: list[tuple[str, list[int]]]  # stacked, the first lowest
    kind: Literal["bars"] = "bars"


@dataclass(frozen=True, slots=True)
class Hooked:
    word: str
    front: str = ""
    back: str = ""
    link: str = ""


@dataclass(frozen=True)
class WordBlock:
    """Words in columns."""

    title: str
    words: list[Hooked]
    note: str = ""
    kind: Literal["words"] = "words"

    @property
    def has_hooks(self) -> bool:
        return any(one.front or one.back for one in self.words)

    @property
    def width(self) -> int:
        """In characters, with room for all but the longest runs of hooks, which are small."""
        hooks = sorted(max(len(one.front), len(one.back)) for one in self.words) or [0]
        return max((len(x.word) for x in self.words), default=0) + hooks[len(hooks) * 9 // 10]


Section = Table | Figures | Text | Chart | Bars | WordBlock


@dataclass(frozen=True)
class Page:
    title: str
    sections: list[Section]
    choices: list[list[Cell]] = field(default_factory=list)  # of round, or of division
