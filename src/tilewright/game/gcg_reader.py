"""Makes events of a GCG file. The record stands wherever it can; what is amiss gets a warning."""

import re
from collections import Counter
from dataclasses import replace

from tilewright.errors import IllegalError, MalformedError, located, quoted
from tilewright.game import events as ev
from tilewright.game.closing import winners
from tilewright.game.events import Tiles
from tilewright.game.gcg_lines import DETAILS, Action, RackLine, Record, split_gcg
from tilewright.game.moves import parse_play
from tilewright.game.position import MOST_PLAYERS
from tilewright.game.rules import Rules, check_variant
from tilewright.game.state import MOST_EVENTS, begin, without
from tilewright.tiles.alphabet import join
from tilewright.tiles.implied import equipment_for
from tilewright.tiles.tileset import RACK_SIZE

# Notes that say what GCG has no line for. The first is Woogles'; other programs show them as text.
LOST_TURN = "#unsuccessful-challenge"
RACK_UNKNOWN = "#rack-unknown"
CHALLENGE_PENALTY = "#challenge-penalty"
DIRECTOR = "#director"
RACK = "#rack"
LEFT = "#left"
ENDED = "#ended"
_UNKNOWN_TILE = "_"

Reading = tuple[ev.Started, list[ev.Event], list[str]]


def read_gcg(content: bytes, rules: Rules | None) -> Reading:
    record = split_gcg(content)
    started = _start(record, rules)
    longer_tiles = any(len(letter) > 1 for letter in started.rules.tiles.alphabet.letters)
    if record.longer_tiles or not longer_tiles:
        return _Reader(record, started, greedy=longer_tiles).read()
    # Unannounced, CH may be one tile or two: take the reading that makes more sense.
    readings, failure = [], None
    for greedy in (False, True):
        try:
            readings.append(_Reader(record, started, greedy=greedy).read())
        except IllegalError as error:
            failure = failure or error
    if failure and not readings:
        raise failure
    return min(readings, key=lambda reading: len(reading[2]))


def _start(record: Record, given: Rules | None) -> ev.Started:
    settings, rules = record.settings, given or Rules()
    check_variant(settings.get("game-type", ""))
    actions = [line for line in record.lines if isinstance(line, Action)]
    is_super = settings.get("game-type", "").lower() == "classic_super"
    tiles, layout = equipment_for(
        rules.tiles,
        rules.board,
        tiles_name=settings.get("tile-distribution"),
        board_name=settings.get("board-layout") or ("super" if is_super else None),
        list_name=settings.get("lexicon"),
        letters=join(record.longer_tiles) + "".join(one.rack + one.tiles for one in actions),
    )
    if given is None and {a.negative for a in actions if a.kind == "tiles"} == {True, False}:
        rules = replace(rules, going_out="add-and-deduct")
    return ev.Started(
        _players(record, actions),
        replace(rules, tiles=tiles, board=layout),
        settings.get("lexicon", ""),
        refereed=False,
        details=tuple((key, settings[key]) for key in DETAILS if settings.get(key)),
    )


def _players(record: Record, actions: list[Action]) -> tuple[ev.Player, ...]:
    """Those that the heading lacks are taken from the moves, in order."""
    players = dict(record.players)
    seats = max(2, max(players, default=0) + 1) if players else MOST_PLAYERS
    for action in actions:
        free = [seat for seat in range(seats) if seat not in players]
        if free and all(action.nickname.lower() != p.nickname.lower() for p in players.values()):
            players[free[0]] = ev.Player(action.nickname, action.nickname)
    return tuple(
        players.get(seat, ev.Player(f"Player_{seat + 1}", f"Player {seat + 1}"))
        for seat in range(max(2, max(players) + 1))
    )


class _Reader:
    def __init__(self, record: Record, started: ev.Started, *, greedy: bool) -> None:
        self.record, self.greedy = record, greedy
        self.state = begin(started)
        self.tiles = started.rules.tiles
        self.events: list[ev.Event] = []
        self.warnings = list(record.warnings)
        self.line = 0
        self.ending: tuple[ev.Ending, list[int]] | None = None
        self.surplus: Counter[str] = Counter()

    def read(self) -> Reading:
        self._read_notes(self.record.opening_notes)
        for line in self.record.lines:
            self.line = line.line
            with located(line=line.line):
                if isinstance(line, RackLine):
                    self._read_rack_line(line)
                else:
                    self._read_action(line)
        if self.ending:
            self._add(ev.Ended(self.ending[0], winners(self.state, self.ending[1])))
        warnings = [f"line {line}: {text}" for line, text in sorted(self.warnings)]
        return self.state.started, self.events, warnings

    def _read_rack_line(self, line: RackLine) -> None:
        seat = self.state.on_turn if line.seat is None else line.seat
        if seat >= len(self.state.racks):
            raise MalformedError(f"there is no player {seat + 1}")
        self._hold(seat, self._rack(line.rack))

    def _read_action(self, action: Action) -> None:
        seat = self._seat(action)
        marks = {note.partition(" ")[0]: note.partition(" ")[2] for note in action.notes}
        if action.kind in ("play", "pass", "exchange"):
            self._check_turn(seat)
        if RACK_UNKNOWN in marks:
            self._hold(seat, ())
        elif action.rack and action.kind != "withdrawal":
            self._hold(seat, self._rack(action.rack))
        before = self.state.scores[seat]
        self._add(self._event(action, seat, marks))
        if action.total is not None and action.total != self.state.scores[seat]:
            points = self.state.scores[seat] - before
            self._warn(f"{before} and {points:+} make {before + points}, not {action.total}")
            self._add(ev.Totalled(seat, action.total))
        self._read_notes(action.notes)

    def _event(self, action: Action, seat: int, marks: dict[str, str]) -> ev.Event:
        points = action.score or 0
        if action.kind == "play":
            return self._play(action, seat)
        if action.kind in ("pass", "exchange") and points:
            self._warn(f"a {action.kind} scores nothing, not {points}")
        if action.kind == "pass":
            return ev.Passed(seat, lost_turn=LOST_TURN in marks)
        if action.kind == "exchange":
            return self._exchange(action, seat)
        if action.kind == "withdrawal":
            return self._withdrawal(action, seat)
        if action.kind == "tiles":
            return self._leftovers(action, seat)
        if DIRECTOR in marks:
            return ev.Adjusted(seat, points, "director", comment=marks[DIRECTOR])
        if CHALLENGE_PENALTY in marks or (action.kind == "challenge" and points < 0):
            return ev.Adjusted(seat, points, "challenge-penalty")
        if action.kind == "time":
            return ev.Adjusted(seat, points, "overtime")
        if not self.state.last_play or self.state.last_play.played.seat != seat:
            self._warn("this challenge bonus does not follow a play by the same player")
        return ev.Adjusted(seat, points, "challenge-bonus")

    def _play(self, action: Action, seat: int) -> ev.Played:
        board, alphabet = self.state.board, self.tiles.alphabet
        play = board._fit(parse_play(action.square, action.tiles, alphabet, greedy=self.greedy))
        if fault := board._fault(play):
            self._warn(fault)
        if (worth := board.score(play)) != action.score:
            self._warn(f"{play} is recorded as {action.score}, but scores {worth}")
        self._check_on_rack(action, seat, tuple(map(alphabet.on_rack, play.tiles)))
        if surplus := board.after(play)._from_bag() - self.tiles.full_bag() - self.surplus:
            self._warn(f"the board now has more of {join(surplus)} than the tile set")
            self.surplus += surplus
        return ev.Played(seat, play, action.score or 0)

    def _exchange(self, action: Action, seat: int) -> ev.Exchanged:
        bag = self.state.position(open_racks=False).bag
        if bag < self.state.rules.exchange_minimum:
            self._warn(f"an exchange with only {bag} in the bag")
        if re.fullmatch("[0-9]+", action.tiles):
            if not re.fullmatch(f"[1-{RACK_SIZE}]", action.tiles):
                raise IllegalError(f"an exchange is of 1 to {RACK_SIZE} tiles")
            return ev.Exchanged(seat, (), int(action.tiles))
        tiles, unknown = self._rack(action.tiles), action.tiles.count(_UNKNOWN_TILE)
        self._check_on_rack(action, seat, tiles)
        return ev.Exchanged(seat, () if unknown else tiles, len(tiles) + unknown)

    def _withdrawal(self, action: Action, seat: int) -> ev.Withdrawn:
        last = self.state.last_play
        score = last.played.score if last else 0
        points = action.score or -score  # one dialect writes +0 and only lowers the total
        if last and points != -score:
            self._warn(f"the play scored {score}, but {-points} is taken off")
        return ev.Withdrawn(seat, points)

    def _leftovers(self, action: Action, seat: int) -> ev.Adjusted:
        tiles, points = self._rack(action.tiles), action.score or 0
        value = self.tiles.value(tiles)
        others = [other for other in range(len(self.state.racks)) if other != seat]
        if action.negative:
            self._hold(seat, tiles)
        else:
            self._hold(seat, ())
            if len(others) == 1:
                self._hold(others[0], tiles)
        if abs(points) not in (value, 2 * value):
            self._warn(f"the tiles {join(tiles)} are worth {value}, which does not give {points:+}")
        if not action.negative or self.ending is None:
            self.ending = "scoreless" if action.negative else "went-out", []
        return ev.Adjusted(seat, points, "rack-left" if action.negative else "went-out", tiles)

    def _read_notes(self, notes: list[str]) -> None:
        for note in notes:
            if held := re.fullmatch(rf"{RACK} ([1-4]) (\S+)", note):
                self._read_rack_line(RackLine(self.line, int(held[1]) - 1, held[2]))
                continue
            left = re.fullmatch(rf"{LEFT} ([1-4])", note)
            ended = re.fullmatch(
                rf"{ENDED} (agreed|resigned|out-of-time|challenge)((?: [1-4])*)", note
            )
            seats = [int(n) - 1 for n in (left[1] if left else ended[2] if ended else "").split()]
            if any(seat not in self.state.playing for seat in seats):
                self._add(ev.Noted(note))
            elif left and len(self.state.playing) > 2:
                if self.state.position(open_racks=False).bag:
                    self._hold(seats[0], ())
                self._add(ev.Left(seats[0]))
            elif ended:
                how: ev.Ending = ended[1]  # type: ignore[assignment]
                self.ending = how, seats
            elif note.partition(" ")[0] not in (
                LOST_TURN,
                RACK_UNKNOWN,
                CHALLENGE_PENALTY,
                DIRECTOR,
            ):
                self._add(ev.Noted(note))

    def _seat(self, action: Action) -> int:
        players = list(enumerate(self.state.started.players))
        seats = [seat for seat, player in players if player.nickname == action.nickname]
        seats = seats or [
            s for s, one in players if one.nickname.lower() == action.nickname.lower()
        ]
        if not seats:
            known = " and ".join(quoted(player.nickname) for _, player in players)
            raise MalformedError(f"{quoted(action.nickname)} is not a player: they are {known}")
        # Where nicknames are the same, the running total tells who it is, or else the turn does.
        last = self.state.last_play
        on_own_play = last and action.kind in ("withdrawal", "challenge", "tiles")
        expected = last.played.seat if last and on_own_play else self.state.on_turn
        adding_up = [s for s in seats if self.state.scores[s] + (action.score or 0) == action.total]
        return expected if expected in (adding_up or seats) else (adding_up or seats)[0]

    def _check_turn(self, seat: int) -> None:
        if self.ending:
            self._warn("a move after the end of the game")
            self.ending = None
        elif seat != self.state.on_turn and self.state.sheet:
            self._warn(f"it is the turn of {self.state.name(self.state.on_turn)}")

    def _check_on_rack(self, action: Action, seat: int, tiles: Tiles) -> None:
        missing = without(tiles, self.state.racks[seat])
        if action.rack and len(missing) > action.rack.count(_UNKNOWN_TILE):
            self._warn(f"the rack {action.rack} lacks {join(missing)}")
        if len(self.state.racks[seat]) + len(missing) <= RACK_SIZE:
            self._hold(seat, self.state.racks[seat] + missing)

    def _rack(self, text: str) -> Tiles:
        alphabet = self.tiles.alphabet
        tiles = alphabet.split_rack(
            "".join(text.split())[:200], also=_UNKNOWN_TILE, greedy=self.greedy
        )
        return alphabet.in_order(tile for tile in tiles if tile != _UNKNOWN_TILE)

    def _hold(self, seat: int, rack: Tiles) -> None:
        if self.tiles.alphabet.in_order(rack) != self.state.racks[seat]:
            if len(rack) > RACK_SIZE:
                self._warn(f"the rack {join(rack)} has more than {RACK_SIZE} tiles")
            self._add(ev.Held(seat, rack))

    def _add(self, event: ev.Event) -> None:
        if len(self.events) >= MOST_EVENTS:
            raise MalformedError(f"a game may have at most {MOST_EVENTS:,} events")
        self.state = self.state.after(event)
        self.events.append(event)

    def _warn(self, text: str) -> None:
        self.warnings.append((self.line, text))
