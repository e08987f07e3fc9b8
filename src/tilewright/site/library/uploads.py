"""Reads the games of a file that someone adds to their library."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from tilewright.errors import IllegalError, MalformedError, NotFoundError, error_source
from tilewright.files.disk import MEGABYTE
from tilewright.files.text import tidy
from tilewright.game import events as ev
from tilewright.game.game import Game
from tilewright.game.game_files import GameText, split_game_file
from tilewright.game.rules import Rules
from tilewright.game.state import GameState
from tilewright.site.core import word_lists
from tilewright.site.library.score_sheets import MAX_SHEET_ROWS, with_word_list
from tilewright.wording import join_names

MAX_UPLOAD_BYTES = MEGABYTE // 4
MAX_GAMES_PER_FILE = 100
_MOST_LINES, _MOST_NOTICES = 3000, 5
# Given a record that names a board or tiles of its own, it returns the rules that may have them.
Designs = Callable[[str, NotFoundError], Sequence[Rules]]


@dataclass(frozen=True)
class GameUpload:
    content: bytes
    name: str = ""
    encoding: str = ""
    word_list: str = ""  # what it was played with, whatever the file says
    single: bool = False  # refuses a file of several games


class UploadedGame(NamedTuple):
    state: GameState
    events: list[ev.Event]
    warnings: list[str]
    fingerprint: str


def read_upload(file: GameUpload, notices: list[str], designs: Designs) -> list[UploadedGame]:
    """Read every game, or refuse the file. How it was decoded is added to `notices`."""
    with error_source(tidy(file.name) or None):
        texts = split_game_file(file.content, file.encoding.strip() or None)
        if file.single and len(texts) > 1:
            raise MalformedError(
                f"this file holds {len(texts):,} games, and only one can be used here. Add it to "
                "your library, and download the game that you want from there"
            )
        if len(texts) > MAX_GAMES_PER_FILE:
            raise MalformedError(f"a file here may hold at most {MAX_GAMES_PER_FILE} games")
        if any(max(map(one.text.count, "\n}")) > _MOST_LINES for one in texts):
            raise MalformedError(f"a game here has at most {_MOST_LINES:,} lines")
        notices += list(dict.fromkeys(x for text in texts for x in text.notices))[:_MOST_NOTICES]
        played = [one for one in texts if not one.is_empty] or texts
        if empty := [str(one.first_line) for one in texts if one not in played]:
            notices.append(f"a game with no moves was left out, at line {join_names(empty)}")
        games = []
        for text in played:
            source = file.content if len(texts) == 1 else _ascii_of(text)
            state, events, warnings = _read_game(file, text, designs)
            games.append(UploadedGame(state, events, warnings, hashlib.sha256(source).hexdigest()))
        return games


def _ascii_of(text: GameText) -> bytes:
    """Return what tells one of a file's games again, in whichever encoding the file is read."""
    return text.text.encode("ascii", "ignore")


def _read_game(
    file: GameUpload, text: GameText, designs: Designs
) -> tuple[GameState, list[ev.Event], list[str]]:
    chosen = word_lists.load_by_name(file.word_list) if file.word_list else None
    is_foreign = chosen and chosen._tiles != Rules().tiles
    rules = Rules()._with_lexicon_tiles(chosen._tiles) if chosen and is_foreign else None
    try:
        game = Game._from_text(text, rules)
    except NotFoundError as refusal:
        game = _best_reading(text, designs(text.text, refusal))
    if not 0 < len(game._state.sheet) <= MAX_SHEET_ROWS:
        line = text.first_line if text.first_line > 1 else None
        raise MalformedError(f"a game in the library has 1 to {MAX_SHEET_ROWS} moves", line=line)
    started = game._state.started
    if chosen or not started.digest:
        started = with_word_list(started, chosen.name if chosen else tidy(started.lexicon)[:100])
    return replace(game._state, started=started), game._events, list(game.warnings)


def _best_reading(text: GameText, choices: Sequence[Rules]) -> Game:
    """Of the designs that have had one name, take the one that the scores fit best."""
    readings, refusals = [], []
    for rules in choices:
        try:
            readings.append(Game._from_text(text, rules))
        except IllegalError as refusal:
            refusals.append(refusal)
    if not readings:
        raise refusals[0]
    return min(readings, key=lambda game: len(game.warnings))
