"""Reads and writes tsh's `.t` file, whose lines are NAME RATING OPPONENTS; SCORES; TAG VALUES."""

import re
from collections.abc import Sequence, Sized

from tilewright import likely
from tilewright.errors import InputError, MalformedError, error_source, quoted
from tilewright.tournament import stage
from tilewright.tournament.event import Event
from tilewright.tournament.files.event_builder import EventBuilder
from tilewright.tournament.files.limits import NumberedLines
from tilewright.tournament.files.tsh.players import TshPlayer, parse_numbers
from tilewright.tournament.models import Division, EventGame, EventPlayer

_RATING = re.compile(r"[0-9]{1,9}(?:[.+][0-9]+)*")
_FIELD = re.compile(r"((?:[^;\\]++|\\.?)*+);")
_LIKELY_LINE = re.compile(r"^[^#;\n]*?\S[ \t]+\d[-\d \t.+]*+;", re.MULTILINE)


def looks_like_t(text: str) -> bool:
    lines = [line for line in text[:20_000].split("\n") if line.strip() and line[0] != "#"][:5]
    return bool(lines) and all(_LIKELY_LINE.match(line[:2000]) for line in lines[:-1] or lines)


def player_lines(lines: NumberedLines) -> NumberedLines:
    return [(number, line) for number, line in lines if not line.lstrip().startswith("#")]


def count_rounds(lines: NumberedLines) -> int:
    """Estimate a `.t` file's number of rounds from its longest line, without a full parse."""
    heads = (line.partition(";")[0].split() for _, line in lines)
    words = max(heads, key=len, default=[])
    at = _rating_at(words)
    return 0 if at is None else len(words) - at - 1


def read_players(builder: EventBuilder, lines: NumberedLines) -> list[TshPlayer]:
    cards = []
    for number, line in lines:
        with error_source(builder.source, number):
            cards.append(_card(builder, line, number))
    return cards


def warn_if_cut_short(builder: EventBuilder, cards: Sequence[TshPlayer]) -> None:
    """Warn if the last line, which has no line ending, looks less complete than the others."""
    last = cards[-1]
    if _is_short(cards):
        sign = "is shorter than the others"
    elif round := _round_scored_only_by_opponent(cards):
        sign = f"has no score for round {round}, though their opponent's has"
    elif _ends_in_part_of_a_score(cards, builder.event.settings.bye_spread):
        sign = f"stops at the score {last.scores[-1]}"
    else:
        return
    builder.warn(f"{last.name}'s line {sign}. Check that the file is not cut short", last.line)


def _is_short(cards: Sequence[TshPlayer]) -> bool:
    fields: list[dict[str, Sized]] = [{"scores": card.scores, **card.tags} for card in cards]
    return len(cards) > 1 and any(
        all(len(theirs.get(name, ())) > len(fields[-1].get(name, ())) for theirs in fields[:-1])
        for name in fields[0]
    )


def _round_scored_only_by_opponent(cards: Sequence[TshPlayer]) -> int | None:
    known = len(cards[-1].scores)
    for card in cards[:-1]:
        games = zip(card.opponents, card.scores, strict=False)
        for round, (opponent, score) in enumerate(games, 1):
            if round > known and opponent == len(cards) and score is not None:
                return round
    return None


def _ends_in_part_of_a_score(cards: Sequence[TshPlayer], bye_spread: int) -> bool:
    last = cards[-1]
    if last.tags or not last.scores or (score := last.scores[-1]) is None:
        return False
    if any(last.opponents[len(last.scores) - 1 :][:1]):
        return len(str(score)) < len(str(likely.SCORES[0]))
    rounds = (x for card in cards[:-1] for x in zip(card.opponents, card.scores, strict=False))
    byes = {bye_spread} | {abs(spread) for opponent, spread in rounds if spread and not opponent}
    size = abs(score)
    is_start_of_one = any(str(spread).startswith(str(size)) for spread in byes)
    return size not in (0, *byes) and (size <= 10 or is_start_of_one)


def _rating_at(words: list[str]) -> int | None:
    return next((at for at, word in enumerate(words) if at and _RATING.fullmatch(word)), None)


def _card(builder: EventBuilder, line: str, number: int) -> TshPlayer:
    head, *fields = _FIELD.findall(line.rstrip("\\") + ";")
    words = head.split()
    if (at := _rating_at(words)) is None:
        raise MalformedError(
            f"{quoted(line.strip())} is not a player's line, which has a name and then a rating "
            "(0 if unrated). A comment starts with #"
        )
    rating, *more = re.split("[.+]", words[at])
    if more:
        cause = f"of the rating {quoted(words[at])}, only {rating} is kept"
        builder.warn(cause, number, "ratings in several parts")
    tags = {}
    for field in filter(str.strip, fields[1:]):
        name, *values = re.sub(r"\\([;\\])", r"\1", field).split()
        if not name[0].isalpha():
            raise MalformedError(f"{quoted(field.strip())} has no tag. Is a semicolon too many?")
        tags[name.lower()] = values
    scores = parse_numbers(fields[0].split() if fields else [], "score")
    opponents = parse_numbers(words[at + 1 :], "opponent")
    return TshPlayer(" ".join(words[:at]), int(rating), opponents, scores, tags, number)


def t_lines(event: Event, division: Division, *, plain: bool = False) -> list[str]:
    """Write a division in tsh's exact layout, which other readers rely on. `plain` omits tags."""
    seeds, in_play = event.numbers(division), stage.current_round(event, division)
    paired, lines = range(1, stage.last_paired(event, division) + 1), []
    finals = [round for round in paired if stage.is_final(division, round)]
    for player in event.field(division):
        check_name(player.name)
        card = {round: EventGame(round, (player.id,), (0,), "unplayed") for round in finals}
        card |= {game.round: game for game in event.games_of(player.id)}
        games = [card.get(round) for round in range(1, max(card, default=0) + 1)]
        opponents = [seeds.get(x.opponent(player.id) or 0, 0) if x else None for x in games]
        scores = [_score(event, game, player, in_play) for game in games]
        head = f"{player.name} {player.rating}" if plain else f"{player.name:22} {player.rating:5}"
        fields = [f"{head} {_format_numbers(opponents)}".rstrip(), _format_numbers(scores)]
        lines.append("; ".join(fields if plain else fields + _tags(player, games, in_play)))
    return lines


def check_name(name: str) -> None:
    if len(name) < 2:
        fault = "is shorter than two letters"
    elif ";" in name or "\\" in name or name.startswith("#"):
        fault = "has a semicolon or backslash, or starts with #"
    elif any(re.fullmatch(r"[0-9][0-9.+]*", word) for word in name.split()):
        fault = "has a number standing alone, which would be taken for the rating"
    else:
        return
    raise InputError(f"tsh's files cannot hold the name {quoted(name)}, which {fault}. Rename them")


def _score(event: Event, game: EventGame | None, player: EventPlayer, in_play: int) -> int | None:
    if game is None or game.pending:
        return None
    usual_bye = game.kind == "bye" and game.scores[0] == event.settings.bye_spread
    return None if usual_bye and game.round > in_play else game.scores[game.seat(player.id)]


def _format_numbers(values: Sequence[int | None]) -> str:
    known = max((index for index, value in enumerate(values, 1) if value is not None), default=0)
    return " ".join("00" if value is None else str(value) for value in values[:known])


def _tags(player: EventPlayer, games: Sequence[EventGame | None], in_play: int) -> list[str]:
    def start(game: EventGame) -> int:
        known = {"draw": 3, "unknown": 4}.get(game.start, game.seat(player.id) + 1)
        return known if game.kind == "game" else 0

    boards = [game.board if game else 0 for game in games]
    penalties = [game.penalty(player.id) if game else 0 for game in games]
    away = next((absence for absence in player.absences if absence.back is None), None)
    away = away if away and away.start <= max(len(games) + 1, in_play) else None
    tags = {
        "board": _format_numbers(boards) if any(boards) else "",
        "class": player.band,
        "lifeg": "" if player.career_games is None else str(player.career_games),
        "naspa": player.membership,
        "off": str(away.spread) if away else "",
        "p12": _format_numbers([start(game) if game else 4 for game in games]),
        "penalty": _format_numbers(penalties) if any(penalties) else "",
        "team": player.team,
    }
    fields = [*(f"{name} {value}" for name, value in tags.items() if value), *player.tags]
    return [re.sub(r"([;\\])", r"\\\1", field) for field in sorted(fields)]
