"""Converts tsh's players, each with a list of opponents and of scores, into players and games."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from tilewright.errors import MalformedError, error_source, quoted
from tilewright.files.documents import check_range
from tilewright.files.text import tidy
from tilewright.tournament.files.event_builder import EventBuilder
from tilewright.tournament.files.likely_values import check_likely_ratings, check_likely_scores
from tilewright.tournament.models import Absence, Division, EventGame, EventPlayer, StartKind
from tilewright.tournament.passwords import is_secret, lines_without_passwords
from tilewright.tournament.validation import MAX_ROUNDS
from tilewright.wording import join_names, pluralize

Numbers = list[int | None]  # by round, with None where a number is not known yet
# tsh recomputes these tags from the scores, so they are not kept.
_DERIVED_TAGS = {"newr", "rrank", "rcrank", "excwins", "time", "rtime"}
_READ_TAGS = {"p12", "board", "penalty", "off", "class", "team", "lifeg", "naspa"}
_UNSUPPORTED_TAGS = {
    "initrec": "a record brought from earlier play",
    "cume": "a spread set by hand",
    "handicap": "a head start",
}
_WHOLE = re.compile(r"-?[0-9]{1,9}")


@dataclass
class TshPlayer:
    """One player's line of a `.t` file, or their entry in `tourney.js`."""

    name: str
    rating: int
    opponents: Numbers
    scores: Numbers
    tags: dict[str, list[str]] = field(default_factory=dict)
    line: int | None = None

    def tag(self, name: str) -> Numbers:
        return parse_numbers(self.tags.get(name, ()), f"{name} value")


class _Side(NamedTuple):
    """One player's details of one round."""

    card: TshPlayer
    player: EventPlayer
    score: int | None
    start: int | None  # 1 for first, 2 for second and 3 for a draw
    board: int | None
    penalty: int | None


def parse_numbers(words: Sequence[str], what: str) -> Numbers:
    check_range(len(words), 0, MAX_ROUNDS, "the number of rounds")
    if odd := next((word for word in words if not _WHOLE.fullmatch(word)), None):
        raise MalformedError(f"the {what} {quoted(odd)} is not a whole number")
    return [None if word == "00" else int(word) for word in words]


def add_tsh_players(
    builder: EventBuilder, division: Division, cards: list[TshPlayer], *, has_scores: bool = True
) -> None:
    """Add a division's players and games. `has_scores` is false where only wins were recorded."""
    players, by_round = [], []
    for card in cards:
        with error_source(builder.source, card.line):
            _check_card(card, cards)
            by_round.append([card.scores, *map(card.tag, ("p12", "board", "penalty"))])
            players.append(builder.add_player(_player(card, division), card.line))
    builder.fix_numbers(division, players)
    _check_lengths(builder, cards)
    _note_tags(builder, cards)

    def side(number: int, index: int) -> _Side:
        details = [_at(values, index) for values in by_round[number]]
        return _Side(cards[number], players[number], *details)

    games = []
    for number, card in enumerate(cards):
        with error_source(builder.source, card.line):
            for index, opponent in enumerate(card.opponents):
                if opponent == 0:
                    games.append(_bye(builder, index + 1, side(number, index)))
                elif opponent and opponent - 1 > number:
                    sides = [side(number, index), side(opponent - 1, index)]
                    games.append(_game(builder, index + 1, sides))
                else:
                    continue
                builder.add_game(games[-1])
    line_of = {player.id: card.line for player, card in zip(players, cards, strict=True)}
    check_likely_ratings(builder, players, line_of)
    if has_scores:
        check_likely_scores(builder, games, line_of)
    known = (index for x in cards for index, score in enumerate(x.scores, 1) if score is not None)
    builder.scored[division.id] = max(known, default=0)


def _note_tags(builder: EventBuilder, cards: Sequence[TshPlayer]) -> None:
    if any(map(is_secret, {tag for card in cards for tag in card.tags})):
        builder.warn("the players' passwords were left out")
    for tag, meaning in _UNSUPPORTED_TAGS.items():
        if having := [card for card in cards if any(x != "0" for x in card.tags.get(tag, ()))]:
            names = join_names([card.name for card in having], 2)
            cause = f"{tag} ({meaning}) is not followed for {names}"
            builder.warn(f"{cause}, so standings may differ from tsh's", having[0].line)


def _at(values: Numbers, index: int) -> int | None:
    return values[index] if index < len(values) else None


def _check_card(card: TshPlayer, cards: Sequence[TshPlayer]) -> None:
    """Refuse a player whose opponents do not exist, or do not name that player in return."""
    for index, score in enumerate(card.scores):
        if score is not None and _at(card.opponents, index) is None:
            raise MalformedError(f"{card.name} has a score in round {index + 1}, but no opponent")
    for index, opponent in enumerate(card.opponents):
        if not opponent:
            continue
        if not 0 < opponent <= len(cards):
            raise MalformedError(
                f"in round {index + 1}, {card.name} meets player {opponent}, but there are only "
                f"{len(cards)}. Is a line missing, or is there a number in the name?"
            )
        other = cards[opponent - 1]
        if other is card:
            raise MalformedError(f"in round {index + 1}, {card.name} is their own opponent")
        back = _at(other.opponents, index)
        if not back or not 0 < back <= len(cards) or cards[back - 1] is not card:
            theirs = f"player {back}" if back else "no opponent"
            where = f" (line {other.line})" if other.line else ""
            raise MalformedError(
                f"the pairings of round {index + 1} are not mutual: {card.name} has {other.name}"
                f"{where}, who has {theirs}"
            )


def _check_lengths(builder: EventBuilder, cards: Sequence[TshPlayer]) -> None:
    active = [card for card in cards if "off" not in card.tags]
    lengths = Counter(len(card.opponents) for card in active)
    usual = max(lengths, key=lambda length: (lengths[length], length), default=0)
    for card in active:
        if len(card.opponents) != usual:
            count = pluralize(len(card.opponents), "round")
            cause = f"{card.name} is paired for {count}, and most others for {usual}"
            builder.warn(cause, card.line, "players with more or fewer rounds")


def _player(card: TshPlayer, division: Division) -> EventPlayer:
    absences: tuple[Absence, ...] = ()
    if "off" in card.tags:
        spread, start = _at(card.tag("off"), 0) or 0, len(card.opponents)
        while start and card.opponents[start - 1] == 0:
            if _at(card.scores, start - 1) not in (spread, None):
                break
            start -= 1
        absences = (Absence(start + 1, None, spread),)
    text = {name: tidy(" ".join(values)) for name, values in card.tags.items()}
    unknown = [tag for tag in text if tag not in _DERIVED_TAGS | _READ_TAGS]
    return EventPlayer(
        0,
        division.id,
        card.name,
        card.rating,
        career_games=_at(card.tag("lifeg"), 0),
        membership=text.get("naspa", ""),
        team=text.get("team", ""),
        band=text.get("class", ""),
        absences=absences,
        tags=lines_without_passwords(tidy(f"{tag} {text[tag]}") for tag in unknown),
    )


def _bye(builder: EventBuilder, round: int, side: _Side) -> EventGame:
    spread, absence = side.score, side.player.absence(round)
    if spread is None:  # tsh gives a bye its score only when the round comes
        spread = absence.spread if absence else builder.event.settings.bye_spread
    game = EventGame.from_spread(round, side.player.id, spread)
    return replace(game, penalties=(side.penalty,)) if side.penalty else game


def _game(builder: EventBuilder, round: int, sides: list[_Side]) -> EventGame:
    starts = [side.start for side in sides]
    if starts[0] == starts[1] and starts[0] in (1, 2):
        names = " and ".join(side.card.name for side in sides)
        text = f"in round {round}, {names} both went {'first' if starts[0] == 1 else 'second'}"
        builder.warn(f"{text}, so the starter is unknown", sides[0].card.line, "unknown starters")
        starts = [None, None]
    start: StartKind = "fixed" if {1, 2} & set(starts) else "draw" if 3 in starts else "unknown"
    sides = sides[::-1] if starts[0] == 2 or starts[1] == 1 else sides
    scores = [side.score for side in sides if side.score is not None]
    if len(scores) == 1:
        lacking, other = (side.card for side in (sides if sides[0].score is None else sides[::-1]))
        fact = f"{lacking.name} has no score in round {round} to go with {other.name}'s"
        cause = f"{fact} {scores.pop()}, so the game is read as having no result yet"
        builder.warn(cause, lacking.line, "games with only one score")
    players = tuple(side.player.id for side in sides)
    penalties = tuple(side.penalty or 0 for side in sides)
    game = EventGame(round, players, tuple(scores), board=sides[0].board or 0, start=start)
    return replace(game, penalties=penalties) if any(penalties) else game
