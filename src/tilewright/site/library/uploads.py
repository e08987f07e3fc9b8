"""Reads the games in a file that a user uploads to their library."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from tilewright.errors import IllegalError, InputError, MalformedError, NotFoundError, error_source
from tilewright.files.disk import MEGABYTE
from tilewright.files.text import EncodingNotice, tidy
from tilewright.game import events as ev
from tilewright.game.game import Game
from tilewright.game.game_files import GameText, split_game_file
from tilewright.game.rules import Rules
from tilewright.game.state import GameState
from tilewright.site.core import word_lists
from tilewright.site.library.schemas import MAX_SHEET_ROWS
from tilewright.site.library.score_sheets import with_word_list
from tilewright.wording import join_names

MAX_UPLOAD_BYTES = MEGABYTE // 4
MAX_GAMES_PER_FILE = 100
_MAX_LINES, _MAX_NOTICES = 3000, 5
# Takes a record that names a custom board or tile set, and returns the rules that it may mean.
DesignLookup = Callable[[str, NotFoundError], Sequence[Rules]]


@dataclass(frozen=True)
class GameUpload:
    content: bytes
    name: str = ""
    encoding: str = ""
    word_list: str = ""  # overrides the list that the file names
    single: bool = False  # whether to refuse a file of several games


class UploadedGame(NamedTuple):
    state: GameState
    events: list[ev.Event]
    warnings: list[str]
    fingerprint: str  # a hash, by which the same upload is recognised later


def read_upload(file: GameUpload, notices: list[str], designs: DesignLookup) -> list[UploadedGame]:
    """Read every game of a file, or refuse the whole file. Add any remarks on it to `notices`."""
    with error_source(tidy(file.name) or None):
        texts = split_game_file(file.content, file.encoding.strip() or None)
        if file.single and len(texts) > 1:
            raise MalformedError(
                f"this file holds {len(texts):,} games, and only one can be used here. Add it to "
                "your library, and download the game that you want from there"
            )
        if len(texts) > MAX_GAMES_PER_FILE:
            raise MalformedError(f"a file here may hold at most {MAX_GAMES_PER_FILE} games")
        if any(max(map(text.text.count, "\n}")) > _MAX_LINES for text in texts):
            raise MalformedError(f"a game here has at most {_MAX_LINES:,} lines")
        notices += list(dict.fromkeys(x for text in texts for x in text.notices))[:_MAX_NOTICES]
        played = [text for text in texts if not text.is_empty] or texts
        if empty := [str(text.first_line) for text in texts if text not in played]:
            notices.append(f"a game with no moves was left out, at line {join_names(empty)}")
        games = []
        for text in played:
            # For one game among several, hash only its ASCII, so that the encoding cannot matter.
            source = file.content if len(texts) == 1 else text.text.encode("ascii", "ignore")
            try:
                state, events, warnings = _read_game(file, text, designs)
            except InputError as error:
                if any(isinstance(notice, EncodingNotice) for notice in text.notices):
                    error.option = "encoding"
                raise
            games.append(UploadedGame(state, events, warnings, hashlib.sha256(source).hexdigest()))
        return games


def _read_game(
    file: GameUpload, text: GameText, designs: DesignLookup
) -> tuple[GameState, list[ev.Event], list[str]]:
    chosen = word_lists.load_by_name(file.word_list) if file.word_list else None
    is_foreign = chosen and chosen._tiles != Rules().tiles
    rules = Rules()._with_lexicon_tiles(chosen._tiles) if chosen and is_foreign else None
    try:
        game = Game._from_text(text, rules)
    except NotFoundError as refusal:
        game = _read_with_best_design(text, designs(text.text, refusal))
    if not 0 < len(game._state.sheet) <= MAX_SHEET_ROWS:
        line = text.first_line if text.first_line > 1 else None
        raise MalformedError(f"a game in the library has 1 to {MAX_SHEET_ROWS} moves", line=line)
    started = game._state.started
    if chosen or not started.digest:
        started = with_word_list(started, chosen.name if chosen else tidy(started.lexicon)[:100])
    return replace(game._state, started=started), game._events, list(game.warnings)


def _read_with_best_design(text: GameText, choices: Sequence[Rules]) -> Game:
    """Try each custom board that a game may mean, and return the game with fewest warnings."""
    readings, refusals = [], []
    for rules in choices:
        try:
            readings.append(Game._from_text(text, rules))
        except IllegalError as refusal:
            refusals.append(refusal)
    if not readings:
        raise refusals[0]
    return min(readings, key=lambda game: len(game.warnings))
