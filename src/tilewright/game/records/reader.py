"""Works out a record's players, tile set and board, and replays the record with them."""

from contextlib import suppress
from dataclasses import replace

from tilewright.errors import IllegalError, InputError
from tilewright.game import events as ev
from tilewright.game.lexicon_names import tiles_of_lexicon
from tilewright.game.records.models import DETAILS, GameRecord, RecordedAction
from tilewright.game.records.replay import RecordReplayer, ReplayedGame
from tilewright.game.rules import MAX_PLAYERS, Rules, check_variant
from tilewright.tiles.alphabet import join_tiles
from tilewright.tiles.catalogue import tile_sets
from tilewright.tiles.detection import detect_tiles_and_board, tile_set_for_lexicon

# A tile set is detected from scores alone only in a record with at least this many plays.
_MIN_PLAYS_TO_DETECT_TILES, _MAX_LINES_TO_RETRY = 3, 200
_LANGUAGES_OF_FIRST_RELEASE = ("catalan", "dutch", "french", "german", "polish", "spanish")


def read_record(record: GameRecord, rules: Rules | None) -> ReplayedGame:
    """Replay a record. If it names no tile set and the scores are off, try other tile sets."""
    started = _started_event(record, rules)
    reading = _replay(record, started)
    list_name = record.settings.get("lexicon", "")
    if _may_mean_english(record, started, rules):
        with suppress(InputError):
            english = _replay(record, _started_event(record, rules, list_implies_tiles=False))
            if english.misscored <= reading.misscored:
                return english
    tiles_are_known = (
        (rules and not rules.tiles.assumed)
        or record.settings.get("tile-distribution")
        or tiles_of_lexicon(list_name)
    )
    plays = sum(action.kind == "play" for action in record.actions)
    least = 1 if list_name else _MIN_PLAYS_TO_DETECT_TILES
    if tiles_are_known or reading.misscored < max(least, plays / 3):
        return reading
    return _retry_with_other_tiles(record, reading, plays)


def _may_mean_english(record: GameRecord, started: ev.Started, rules: Rules | None) -> bool:
    """Say whether Tilewright 0.1.0 may have written this record with English tiles.

    That version did not name English tiles beside a foreign word list that it did not know. Its
    records have no seal, so they are recognised by their first lines and their scores.
    """
    implied = tile_set_for_lexicon(started.lexicon)
    return (
        record.may_be_ours
        and not record.settings.get("tile-distribution")
        and (rules is None or rules.tiles.assumed)
        and tiles_of_lexicon(started.lexicon) not in (None, Rules().tiles)
        and (implied is None or implied.name not in _LANGUAGES_OF_FIRST_RELEASE)
    )


def _retry_with_other_tiles(record: GameRecord, reading: ReplayedGame, plays: int) -> ReplayedGame:
    """Replay with each built-in tile set, and return the best fit, with a warning."""
    started, fitting = reading.state.started, []
    if plays >= _MIN_PLAYS_TO_DETECT_TILES and len(record.lines) <= _MAX_LINES_TO_RETRY:
        for tiles in tile_sets().values():
            with suppress(InputError):
                rules = replace(started.rules, tiles=tiles)
                other = _replay(record, replace(started, rules=rules))
                if other.misscored <= plays / 10:
                    fitting.append(other)
    if fitting:
        reading = min(fitting, key=lambda item: (item.misscored, len(item.warnings)))
        warning = (
            f"the record does not name its tiles. It was read with the "
            f"{reading.state.rules.tiles.name} set, which its scores fit"
        )
    else:
        warning = (
            f"the record does not name its tiles, and the {started.rules.tiles.name} set does not "
            f"give {reading.misscored} of its {plays} scores. If it was played with another set, "
            "give that with --tiles, or choose a word list that has it"
        )
    return reading._replace(warnings=[warning, *reading.warnings])


def _replay(record: GameRecord, started: ev.Started) -> ReplayedGame:
    """Replay the record. If CH may be one tile or two, try both and keep the better reading."""
    longer_tiles = any(len(letter) > 1 for letter in started.rules.tiles.alphabet.letters)
    if record.longer_tiles or not longer_tiles:
        return RecordReplayer(record, started, greedy=longer_tiles).read()
    # No #tile line says whether CH is one tile or two, so take the reading with fewer warnings.
    readings, failure = [], None
    for greedy in (False, True):
        try:
            readings.append(RecordReplayer(record, started, greedy=greedy).read())
        except IllegalError as error:
            failure = failure or error
    if failure and not readings:
        raise failure
    return min(readings, key=lambda reading: len(reading.warnings))


def _started_event(
    record: GameRecord, given: Rules | None, *, list_implies_tiles: bool = True
) -> ev.Started:
    settings, rules = record.settings, given or Rules()
    check_variant(settings.get("game-type", ""))
    actions = record.actions
    is_super = settings.get("game-type", "").lower() == "classic_super"
    list_name = settings.get("lexicon", "")
    implying = list_name if list_implies_tiles else ""
    letters = join_tiles(record.longer_tiles) + "".join(x.rack + x.tiles for x in actions)
    tiles, layout = detect_tiles_and_board(
        (tiles_of_lexicon(implying) or rules.tiles) if rules.tiles.assumed else rules.tiles,
        rules.board,
        tiles_name=settings.get("tile-distribution"),
        board_name=settings.get("board-layout") or ("super" if is_super else None),
        list_name=implying,
        letters=letters,
    )
    if given is None and {a.negative for a in actions if a.kind == "tiles"} == {True, False}:
        rules = replace(rules, going_out="add-and-deduct")
    rules = replace(rules, tiles=tiles, board=layout)
    details = tuple((key, settings[key]) for key in DETAILS if settings.get(key))
    return ev.Started(_players(record, actions), rules, list_name, refereed=False, details=details)


def _players(record: GameRecord, actions: list[RecordedAction]) -> tuple[ev.Player, ...]:
    """Return the players. Any that the heading does not name are taken from the moves."""
    players = dict(record.players)
    seats = max(2, max(players, default=0) + 1) if players else MAX_PLAYERS
    for action in actions:
        free = [seat for seat in range(seats) if seat not in players]
        if free and all(action.nickname.lower() != p.nickname.lower() for p in players.values()):
            players[free[0]] = ev.Player(action.nickname, action.nickname)
    return tuple(
        players.get(seat, ev.Player(f"Player_{seat + 1}", f"Player {seat + 1}"))
        for seat in range(max(2, max(players) + 1))
    )
