"""Parses, formats and checks bingos as players write them: `(C)ANISTER 74, QUiXOTE 101`."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache

from tilewright.club.models import Bingo, ClubSettings
from tilewright.errors import MalformedError, quoted
from tilewright.lexicon import registry
from tilewright.lexicon.lexicon import Lexicon

MAX_BINGOS = 15
_MIN_LENGTH, _MAX_LENGTH, _MAX_POINTS = 7, 40, 2000
_LETTERS = r"(?:[^\W\d_]|·)"
_BINGO = re.compile(
    rf"[\s,;/]*+(?P<text>(?:{_LETTERS}|[(\[]{_LETTERS}++[)\]])++)(?P<mark>[*#$]?)"
    r"(?:[\s:=-]*+\(?(?P<score>\d++)\)?(?P<late>[*#$]?))?[\s,;/.]*+"
)


def parse_bingos(typed: str, seat: int) -> list[Bingo]:
    """Parse a player's bingos. Lower-case letters are blanks, unless a word has more than four."""
    found, at = list[Bingo](), 0
    while typed[at:].strip():
        match = _BINGO.match(typed, at)
        if not match or not (text := _normalise(match["text"])):
            bad = re.split(r"[,;]", typed[at:].lstrip(",; "))[0]
            raise MalformedError(f"{quoted(bad)} is not a bingo. Write each as (C)ANISTER 74")
        score = int((match["score"] or "0")[:9])
        if score > _MAX_POINTS or len(found) == MAX_BINGOS:
            limits = f"up to {MAX_BINGOS} bingos, of up to {_MAX_POINTS:,} points"
            raise MalformedError(f"a player has {limits}")
        mark = (match["mark"] or match["late"] or "").replace("$", "#")
        found.append(Bingo(seat, text, score, mark, "hand" if mark else ""))
        at = match.end()
    return found


@lru_cache(maxsize=65536)
def _normalise(typed: str) -> str:
    """Return a bingo's text as it is stored, or an empty string if it is too short or too long."""
    text = typed.replace("[", "(").replace("]", ")")
    if not _MIN_LENGTH <= len(plain_word(text)) <= _MAX_LENGTH:
        return ""
    return text.upper() if sum(map(str.islower, text)) > 4 else text


def plain_word(text: str) -> str:
    """Turn "(C)ANiSTER" into "CANISTER"."""
    return text.replace("(", "").replace(")", "").upper()


def format_bingos(bingos: Iterable[Bingo], seat: int) -> str:
    return ", ".join(format_bingo(bingo) for bingo in bingos if bingo.seat == seat)


def format_bingo(bingo: Bingo) -> str:
    return f"{bingo.text}{bingo.mark} {bingo.score or ''}".strip()


def keep_mark_sources(bingos: Iterable[Bingo], before: Iterable[Bingo]) -> list[Bingo]:
    """Copy `marked_by` from the stored bingos, `before`, to those with the same word and * or #.

    Otherwise a * from a word list would count as typed by hand once a form or sheet sent it back.
    """
    sources = {(plain_word(bingo.text), bingo.mark): bingo.marked_by for bingo in before}
    return [
        bingo._replace(marked_by=sources.get((plain_word(bingo.text), bingo.mark), bingo.marked_by))
        for bingo in bingos
    ]


class BingoChecker:
    """Marks bingos with * if phony, or with # if the club's comparison word list lacks them."""

    def __init__(self, settings: ClubSettings) -> None:
        self.settings = settings
        self.lexicon, self._verdict = cache(self._lexicon), cache(self._verdict_on)

    def marked(self, bingos: Iterable[Bingo], word_list: str) -> tuple[Bingo, ...]:
        """Return the bingos with * or # set from the word lists, keeping any typed by hand."""
        return tuple([self._judged(bingo, word_list) for bingo in bingos])

    def lexicon_of(self, word_list: str) -> Lexicon | None:
        """Return a game's word list if it is installed. An empty name means the club's own list."""
        return self.lexicon(word_list or self.settings.word_list)

    def _judged(self, bingo: Bingo, word_list: str) -> Bingo:
        if bingo.marked_by == "hand":
            return bingo
        mark, judged = self._verdict(bingo.text, word_list)
        is_beyond_the_lists = not bingo.marked_by and bingo.mark not in judged
        if is_beyond_the_lists or not (mark or bingo.mark):
            return bingo
        return bingo._replace(mark=mark, marked_by="list" if mark else "")

    def _verdict_on(self, text: str, word_list: str) -> tuple[str, str]:
        """Return a word's mark (*, # or none), and the marks that the installed lists can test."""
        word, own = plain_word(text), self.lexicon_of(word_list)
        if own is None:
            return "", ""
        if word not in own:
            return "*", "*#"
        if (other := self.lexicon(self.settings.mark)) is None:
            return "", "*"
        return "" if word in other else "#", "*#"

    def _lexicon(self, name: str) -> Lexicon | None:
        metadata = registry.find_metadata(name)
        return Lexicon(metadata.load()) if metadata else None
