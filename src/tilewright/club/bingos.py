"""Bingos as they are written on a results card: `(C)ANISTER 74, QUiXOTE 101`."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache

from tilewright.club.book import Bingo, Settings
from tilewright.errors import MalformedError, quoted
from tilewright.lexicon import library
from tilewright.lexicon.lexicon import Lexicon

MOST_BINGOS = 15
_SHORTEST, _LONGEST, _MOST_POINTS = 7, 40, 2000
_LETTERS = r"(?:[^\W\d_]|·)"
_BINGO = re.compile(
    rf"[\s,;/]*+(?P<text>(?:{_LETTERS}|[(\[]{_LETTERS}++[)\]])++)(?P<mark>[*#$]?)"
    r"(?:[\s:=-]*+\(?(?P<score>\d++)\)?(?P<late>[*#$]?))?[\s,;/.]*+"
)


def read_bingos(typed: str, seat: int) -> list[Bingo]:
    """Lower case is a blank, unless the word has more of it than there are blanks."""
    found, at = list[Bingo](), 0
    while typed[at:].strip():
        one = _BINGO.match(typed, at)
        if not one or not (text := _as_kept(one["text"])):
            bad = re.split(r"[,;]", typed[at:].lstrip(",; "))[0]
            raise MalformedError(f"{quoted(bad)} is not a bingo. Write each as (C)ANISTER 74")
        score = int((one["score"] or "0")[:9])
        if score > _MOST_POINTS or len(found) == MOST_BINGOS:
            raise MalformedError(
                f"a player has up to {MOST_BINGOS} bingos, of up to {_MOST_POINTS:,}"
            )
        found.append(Bingo(seat, text, score, (one["mark"] or one["late"] or "").replace("$", "#")))
        at = one.end()
    return found


@lru_cache(maxsize=65536)
def _as_kept(typed: str) -> str:
    """Return a bingo's text as it is stored, or nothing if it is too short or too long."""
    text = typed.replace("[", "(").replace("]", ")")
    if not _SHORTEST <= len(word_of(text)) <= _LONGEST:
        return ""
    return text.upper() if sum(map(str.islower, text)) > 4 else text


def word_of(text: str) -> str:
    return text.replace("(", "").replace(")", "").upper()


def written(bingos: Iterable[Bingo], seat: int) -> str:
    return ", ".join(told(one) for one in bingos if one.seat == seat)


def told(bingo: Bingo) -> str:
    return f"{bingo.text}{bingo.mark} {bingo.score or ''}".strip()


@dataclass
class Checker:
    """Marks a phony with *, and with # a word that the club's other list lacks."""

    settings: Settings

    def __post_init__(self) -> None:
        self.lexicon, self._mark = cache(self._lexicon), cache(self._mark_for)

    def marked(self, bingos: Iterable[Bingo], word_list: str) -> tuple[Bingo, ...]:
        """Where the game's list is not installed, the marks stay as they were written."""
        found = []
        for one in bingos:
            mark = self._mark(one.text, one.mark, word_list)
            found.append(one if mark == one.mark else one._replace(mark=mark))
        return tuple(found)

    def _mark_for(self, text: str, given: str, word_list: str) -> str:
        word, own = word_of(text), self.lexicon(word_list or self.settings.word_list)
        if own is None or word not in own:
            return given if own is None else "*"
        other = self.lexicon(self.settings.mark)
        return given.strip("*") if other is None else "#" * (word not in other)

    def _lexicon(self, name: str) -> Lexicon | None:
        card = library.find_card(name)
        return card.open() if card else None
