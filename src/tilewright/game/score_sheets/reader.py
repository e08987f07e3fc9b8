"""Reads a score sheet whose rows may give a word and its score, but not its square.

A word often fits in several places. This is a beam search: each possible reading is kept, with a
penalty for what is unlikely in it, until later rows rule it out.

If the game's word list is not known, another list of its language is used. A word that this list
lacks, but that is spelled like its words, gets only a small penalty. That penalty never decides
between two readings: the user is asked instead.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from tilewright.errors import IllegalError, InputError
from tilewright.game import events as ev
from tilewright.game.board import Board
from tilewright.game.moves import THROUGH, Play
from tilewright.game.score_sheets.placements import blank_variants, find_placements
from tilewright.game.score_sheets.recorder import ScoreSheetRecorder, ScoreSheetRow
from tilewright.game.state import without
from tilewright.lexicon.lexicon import Lexicon
from tilewright.tiles.alphabet import BLANK, join_tiles

# The penalty that a reading gets for each unlikely thing in it.
_OFF_THE_RACK, _BLANK, _PHONY_CROSS_WORD, _WARNING, _WRONG_SCORE = 1, 2, 5, 6, 12
_UNLISTED = 2  # a cross word that another list may well have
_MAX_PENALTY_BEHIND_BEST = 8  # a reading that is further behind is dropped
_MAX_READINGS = 40
_MAX_CHOICES = 12
_MAX_CACHED = 150
_MAX_PLAYS_TRIED = 100_000  # for a whole sheet


@dataclass(frozen=True)
class RecordedRow:
    """One row of a paper score sheet, after it has been interpreted and added to the game."""

    seat: int
    line: int | None  # the index of its entry in the game's `sheet`, if it made one
    warnings: tuple[str, ...]
    board: Board  # before the row
    found: Play | None  # the play that the search chose, if the row gave no square


@dataclass(frozen=True)
class RowDoubt:
    """A question for the user about a row, with any plays to choose from."""

    row: int
    cause: str
    choices: tuple[Play, ...] = ()


@dataclass(frozen=True)
class ScoreSheetReading:
    """One interpretation of a score sheet's rows, up to the first row that cannot be read."""

    recorder: ScoreSheetRecorder
    rows: tuple[RecordedRow, ...] = ()
    penalty: int = 0
    doubt: RowDoubt | None = None
    unlisted: int = 0  # cross words that a substitute word list lacks, but that look real

    @property
    def certain_penalty(self) -> int:
        return self.penalty - _UNLISTED * self.unlisted


class _Option(NamedTuple):
    """One way to place a row's word, with the penalty that it adds to a reading."""

    play: Play | None = None
    penalty: int = 0
    unlisted: int = 0


# The sheet is reread whenever a word is typed, so the readings of its earlier rows are cached.
_cache: dict[object, Sequence[ScoreSheetReading]] = {}


def read_score_sheet(
    started: ev.Started,
    rows: Sequence[ScoreSheetRow],
    lexicon: Lexicon | None,
    *,
    stand_in: bool = False,
    wary: bool = False,
) -> ScoreSheetReading:
    """Return the likeliest interpretation of the rows, with the first question for the user.

    A `wary` reading asks about any word that has neither a square nor a score. It may be a rack.
    """
    readings: Sequence[ScoreSheetReading] = [ScoreSheetReading(ScoreSheetRecorder(started))]
    reader, doubt = _PlacementSearch(lexicon, stand_in), None
    for number, row in enumerate(rows):
        key = started, lexicon, stand_in, tuple(rows[: number + 1])
        try:
            readings = _cache[key] = _cache.pop(key, ()) or reader.after(readings, row)
        except InputError as error:
            doubt = RowDoubt(number, error.cause)
            break
        if len(_cache) > _MAX_CACHED:
            del _cache[next(iter(_cache))]
    best = readings[0]
    # If a row cannot be read, a wrong guess in an earlier row is the likelier cause, so ask that.
    doubt = _first_doubt(readings, rows, wary) or doubt
    return replace(best, recorder=best.recorder.copy(), doubt=doubt)


class _PlacementSearch:
    def __init__(self, lexicon: Lexicon | None, stand_in: bool) -> None:
        self._lexicon, self._stand_in, self._tried = lexicon, stand_in, 0

    def after(
        self, readings: Sequence[ScoreSheetReading], row: ScoreSheetRow
    ) -> list[ScoreSheetReading]:
        options: list[tuple[int, ScoreSheetReading, _Option]] = []
        word = readings[0].recorder.word_without_square(row)
        for reading in readings:
            found = self._places(reading, row, word) if word else [_Option()]
            options += ((reading.penalty + option.penalty, reading, option) for option in found)
        options.sort(key=lambda option: option[0])
        later: list[ScoreSheetReading] = []
        refusal = None
        for penalty, reading, option in options[:_MAX_READINGS]:
            if later and penalty > later[0].penalty + _MAX_PENALTY_BEHIND_BEST:
                break
            weighed = replace(reading, penalty=penalty, unlisted=reading.unlisted + option.unlisted)
            try:
                later.append(_record_row(weighed, row, option.play))
            except InputError as error:
                refusal = refusal or error
        if not later:
            cause = f"{join_tiles(word)} fits nowhere with the tiles that are left"
            raise refusal or IllegalError(cause)
        later.sort(key=lambda reading: reading.penalty)
        limit = later[0].penalty + _MAX_PENALTY_BEHIND_BEST
        return [reading for reading in later if reading.penalty <= limit]

    def _places(
        self, reading: ScoreSheetReading, row: ScoreSheetRow, word: ev.Tiles
    ) -> Iterator[_Option]:
        board, rack = reading.recorder.state.board, reading.recorder.rack(row)
        alphabet = board.rules.tiles.alphabet
        for place in find_placements(board, word) if THROUGH not in word else ():
            phonies, unlisted = self._strange_words(board, place)
            worth = board.score(place)
            # A blank can only lower a score, so blanks are tried only if the written score is low.
            plain = phonies > 1 or row.score is None or row.score >= worth
            for play in blank_variants(board, place, rack):
                self._tried += 1
                if self._tried > _MAX_PLAYS_TRIED:
                    raise IllegalError("too many words have no square. Give some of them theirs")
                blanks = sum(a != b for a, b in zip(play.word, place.word, strict=True))
                lacking = without(alphabet.as_rack(play.tiles), rack) if rack else ()
                score = board.score(play) if blanks else worth
                off = 0 if row.score is None else abs(score - row.score)
                penalty = _OFF_THE_RACK * len(lacking)
                penalty += 0 if BLANK in rack else _BLANK * blanks
                penalty += _PHONY_CROSS_WORD * phonies + _UNLISTED * unlisted
                yield _Option(play, penalty + (off and _WRONG_SCORE + off // 4), unlisted)
                if plain and not (blanks or BLANK in rack):
                    break

    def _strange_words(self, board: Board, play: Play) -> tuple[int, int]:
        """Count a play's invalid cross words: likely phonies, and words another list may allow."""
        if self._lexicon is None:
            return 0, 0
        missing = self._lexicon._phonies(board.words(play)[1:], board.rules.tiles.alphabet)
        usual = _usual_trigrams(self._lexicon) if self._stand_in else frozenset()
        unlisted = sum(usual.issuperset(_trigrams(word)) for word in missing)
        return len(missing) - unlisted, unlisted


@lru_cache(maxsize=4)
def _usual_trigrams(lexicon: Lexicon) -> frozenset[tuple[str, str, str]]:
    return frozenset(_trigrams(" ".join(lexicon)))


def _trigrams(words: str) -> Iterator[tuple[str, str, str]]:
    """Yield each run of three letters, with a space for the start or the end of a word."""
    spaced = f" {words} "
    return zip(spaced, spaced[1:], spaced[2:], strict=False)


def _record_row(
    reading: ScoreSheetReading, row: ScoreSheetRow, play: Play | None
) -> ScoreSheetReading:
    before, recorder = reading.recorder, reading.recorder.copy()
    warnings, lines = recorder.write(row, play), len(before.state.sheet)
    penalty = reading.penalty + (0 if play else _WARNING * len(warnings))
    if play and not row.rack and row.move.isalpha() and (row.move.isupper() or row.move.islower()):
        alphabet = recorder.state.rules.tiles.alphabet
        blanks = [alphabet.letter(tile) for tile in play.tiles if alphabet.is_blank(tile)]
        warnings += [f"by its score, a blank stood for {' and '.join(blanks)}"] if blanks else []
    line = lines if len(recorder.state.sheet) > lines else None
    written = RecordedRow(before.seat(row), line, tuple(warnings), before.state.board, play)
    return ScoreSheetReading(recorder, (*reading.rows, written), penalty, unlisted=reading.unlisted)


def _first_doubt(
    readings: Sequence[ScoreSheetReading], rows: Sequence[ScoreSheetRow], wary: bool
) -> RowDoubt | None:
    best = readings[0]
    for number, (row, written) in enumerate(zip(rows, best.rows, strict=False)):
        if written.found is None:
            continue
        word = "".join(written.board.words(written.found)[0])
        miscounted = row.score not in (None, written.board.score(written.found))
        rivals = [x for x in readings if miscounted or x.certain_penalty <= best.certain_penalty]
        plays = (x.rows[number].found for x in rivals if x.rows[number].board == written.board)
        choices = tuple(dict.fromkeys(play for play in plays if play))
        if miscounted or len(choices) > 1:
            one_place = len({(play.start, play.down) for play in choices}) == 1
            cause = f"which letter of {word} was a blank?" if one_place else f"where did {word} go?"
            cause = f"{word} scores {row.score} nowhere. Where did it go?" if miscounted else cause
            return RowDoubt(number, cause, choices[:_MAX_CHOICES])
        if wary and row.score is None:
            return RowDoubt(number, f"was {word} played here?", choices)
    return None
