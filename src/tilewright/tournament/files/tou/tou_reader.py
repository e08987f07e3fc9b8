"""Reads AuPair's .TOU, which WESPA's archive uses. It has no ratings, and no spread for a bye."""

import re
from dataclasses import dataclass, field

from tilewright.errors import InputError, MalformedError, error_source, quoted
from tilewright.files.text import tidy
from tilewright.names import NameIndex, name_key
from tilewright.sheets.dates import parse_date
from tilewright.tournament.files.event_builder import EventBuilder
from tilewright.tournament.files.likely_values import check_likely_scores, is_most
from tilewright.tournament.files.limits import NumberedLines, check_size, numbered_lines
from tilewright.tournament.files.tou.games import TouGame, agreement, marks_agree, match_games
from tilewright.tournament.files.tou.lines import TIE, WIN, TouCell, TouRow, read_row
from tilewright.tournament.models import EventGame, EventPlayer, GameKind, HighWord, StartKind
from tilewright.wording import pluralize

OPENING = re.compile(r"\s*+\*[MN] ?(\d++[./-][\d./-]*+|\d{6,8})(.*)", re.IGNORECASE)
_LETTER = re.compile(r"[^\W\d_]")
_HIGH_WORD = re.compile(r"(\D*\S)\s+([^\W\d_]+)\S?\s+(\d{1,4})")
_MAX_HIGH_WORD_LINE = 120
_NO_PLAYER = re.compile(r"([a-z] |[x-z]{2} )?bye( ?\w| bye)?")
_CUT_SHORT = "The line that ends the file is missing, so it is probably cut short"


@dataclass
class _DivisionLines:
    name: str
    lines: NumberedLines = field(default_factory=list)
    is_cut: bool = False  # the file stops here, without the line that should end it


def read_tou(builder: EventBuilder, text: str) -> None:
    sections = _sections(builder, text)
    _check_size(sections)
    for section in sections:
        with error_source(builder.source):
            _read_division(builder, section)
    if sections and sections[-1].is_cut:
        builder.warn("the line that ends the file is missing. Check that it is not cut short")
    spread = builder.event.settings.bye_spread
    kinds = {game.kind for game in builder.event.all_games() if not game.reason}
    if kinds & {"bye", "forfeit"}:
        builder.warn(f"this format has no spread for byes and forfeits, so they count {spread}")
    if "drawn" in kinds:
        builder.warn("a bye that is marked as a tie, such as 1350, counts as half a win")


def stands_for_a_bye(name: str) -> bool:
    return _NO_PLAYER.fullmatch(name_key(name)) is not None


def _sections(builder: EventBuilder, text: str) -> list[_DivisionLines]:
    sections: list[_DivisionLines] = []
    lines = numbered_lines(text)
    for at, (number, line) in enumerate(lines):
        if line.lstrip().startswith("***"):
            if at + 1 < len(lines):
                builder.warn("what follows the end of the file was left out", lines[at + 1][0])
            return sections
        if opening := OPENING.match(line):
            check_size(len(sections), 0)
            _read_heading(builder, opening, number)
        elif line.lstrip().startswith("*"):
            sections.append(_DivisionLines(line.strip()[1:].strip() or "A"))
        else:
            sections = sections or [_DivisionLines("A")]
            sections[-1].lines.append((number, line))
    if sections:
        sections[-1].is_cut = True
    return sections


def _read_heading(builder: EventBuilder, opening: re.Match[str], line: int) -> None:
    builder.set_name(opening[2])
    try:
        builder.set(date=parse_date(opening[1]))
    except InputError as error:
        builder.warn(error.cause, line, "dates that cannot be read")


def _check_size(sections: list[_DivisionLines]) -> None:
    """Refuse a file with too many divisions, players or rounds, parsing only its longest line."""
    lines = [line for section in sections for line in section.lines[1:]]
    check_size(len(sections), len(lines))
    if lines:
        number, fullest = max(lines, key=lambda line: len(line[1].split()))
        with error_source(line=number):
            rounds = len(read_row(fullest, number).cells)
        firsts = [section.lines[0][1] for section in sections if section.lines]
        players = len(lines) + sum(len(line) > _MAX_HIGH_WORD_LINE for line in firsts)
        check_size(len(sections), players, rounds)


def _read_division(builder: EventBuilder, section: _DivisionLines) -> None:
    division = builder.add_division(section.name)
    rows, high_word = _rows(section)
    _check_pairings(section, rows)
    players: dict[int, EventPlayer] = {}
    for number, row in enumerate(rows, 1):
        if stands_for_a_bye(row.name):
            cause = f"{row.name} is not a player, so games against them are byes"
            builder.warn(cause, row.line, "lines that stand for a bye")
            continue
        with error_source(line=row.line):
            players[number] = builder.add_player(EventPlayer(0, division.id, row.name), row.line)
    builder.fix_numbers(division, list(players.values()))
    found = match_games(rows)
    _check_row_lengths(builder, [rows[number - 1] for number in players], found)
    _check_win_marks(builder, rows, [x for x in found if all(y.player in players for y in x.sides)])
    games = [game for entry in found if (game := _game(builder, rows, players, entry))]
    for game in games:
        builder.add_game(game)
    check_likely_scores(builder, games, {x.id: rows[n - 1].line for n, x in players.items()})
    builder.scored[division.id] = max((game.round for game in games), default=0)
    if high_word:
        _read_high_word(builder, list(players.values()), *high_word)


def _rows(section: _DivisionLines) -> tuple[list[TouRow], tuple[int, str] | None]:
    """Return a division's player rows, and the high-word line before them, if there is one.

    A high-word line can look like a player's. Opponents are given by row number, so the first line
    is taken as the high word if more opponents name each other without it than with it.
    """
    if not section.lines:
        return [], None
    first, *others = section.lines
    rows = [_row(section, *line) for line in others]
    if len(text := first[1].strip()) <= _MAX_HIGH_WORD_LINE:
        if not _LETTER.search(text) or _HIGH_WORD.fullmatch(text):
            return rows, first
        try:
            as_player = read_row(text, first[0])
        except InputError:
            as_player = TouRow(text, [], first[0])
        agreed, named = agreement(rows)
        if 2 * agreed > named and agreed > agreement([as_player, *rows])[0]:
            return rows, first
    return [_row(section, *first), *rows], None


def _row(section: _DivisionLines, number: int, line: str) -> TouRow:
    try:
        row = read_row(line, number)
        if not _LETTER.search(row.name):
            raise MalformedError(f"{quoted(line.strip())} should start with a player's name")
    except InputError as error:
        is_last = section.is_cut and number == section.lines[-1][0]
        cause = f"{error.cause}. {_CUT_SHORT}" if is_last else error.cause
        raise MalformedError(cause, line=number) from None
    return row


def _check_pairings(section: _DivisionLines, rows: list[TouRow]) -> None:
    """Refuse a division with missing or reordered lines, as few of its results would be right."""
    beyond = [(row, x.opponent) for row in rows for x in row.cells if x.opponent > len(rows)]
    rounds = max((len(row.cells) for row in rows), default=0)
    if beyond and (section.is_cut or 2 * len(beyond) > rounds):
        row, opponent = beyond[0]
        raise MalformedError(
            f"{row.name} meets player {opponent}, but division {section.name} has only "
            f"{len(rows)}. {_CUT_SHORT if section.is_cut else 'A line is probably missing'}",
            line=row.line,
        )
    if section.is_cut and any(
        cell.opponent == len(rows) for row in rows for cell in row.cells[len(rows[-1].cells) :]
    ):
        raise MalformedError(f"{rows[-1].name} lacks games. {_CUT_SHORT}", line=rows[-1].line)
    agreed, named = agreement(rows)
    if is_most(named - agreed, named):
        raise MalformedError(
            f"most pairings of division {section.name} are not mutual: only {agreed:,} of "
            f"{named:,} opponents name the player back. An opponent is known by the place of their "
            "line, so a line has probably been added, removed or moved",
            line=rows[0].line,
        )


def _check_row_lengths(builder: EventBuilder, rows: list[TouRow], found: list[TouGame]) -> None:
    longest = max((len(row.cells) for row in rows), default=0)
    short = [row for row in rows if len(row.cells) < longest]
    for row in short:
        cause = f"{row.name} has {pluralize(len(row.cells), 'round')}, and others have {longest}"
        builder.warn(cause, row.line, "players with fewer rounds")
    if moved := sum(len({side.column for side in entry.sides}) > 1 for entry in found):
        builder.warn(
            f"in {pluralize(moved, 'game')}, the two players' lines give different rounds, as they "
            "do when a missed round is left out. The scores are kept, but the round may be wrong",
            short[0].line if short else None,
            "divisions with games out of place",
        )


def _check_win_marks(builder: EventBuilder, rows: list[TouRow], found: list[TouGame]) -> None:
    games = [entry for entry in found if len(entry.sides) == 2]
    if not any(side.cell.mark for game in games for side in game.sides):
        return
    wrong = [game for game in games if not marks_agree(*(side.cell for side in game.sides))]
    for game in wrong:
        both = " and ".join(f"{rows[x.player - 1].name} ({x.cell.score})" for x in game.sides)
        line = rows[game.sides[0].player - 1].line
        clash = f"in round {game.round}, the marks for a win disagree with the scores of {both}"
        if is_most(len(wrong), len(games)):
            raise MalformedError(
                f"{clash}, as they do in most games. Each line should have that player's "
                "own scores, with a 2 before each win",
                line=line,
            )
        builder.warn(f"{clash}. The scores are used", line, "marks that disagree")


def _game(
    builder: EventBuilder, rows: list[TouRow], players: dict[int, EventPlayer], entry: TouGame
) -> EventGame | None:
    sides = [side for side in entry.sides if side.player in players]
    if len(sides) == 2:
        sides.sort(key=lambda side: not side.cell.first)
        ids = tuple(players[side.player].id for side in sides)
        start: StartKind = "fixed" if sides[0].cell.first != sides[1].cell.first else "unknown"
        return EventGame(entry.round, ids, tuple(side.cell.score for side in sides), start=start)
    if not sides:
        return None
    [(number, column, cell)] = sides
    other = rows[cell.opponent - 1] if 0 < cell.opponent <= len(rows) else None
    if cell.opponent in (0, number) or (other and cell.opponent not in players):
        return _bye(builder, entry.round, players[number], cell)
    whom = f"{other.name} (line {other.line})" if other else f"player {cell.opponent}"
    builder.warn(
        f"the pairings of round {column} are not mutual: {players[number].name} has {whom}, who "
        f"does not have them. The result is kept, unrated and without its score of {cell.score}",
        rows[number - 1].line,
        "pairings that are not mutual",
    )
    kind: GameKind = "bye" if cell.mark == WIN else "drawn" if cell.mark == TIE else "forfeit"
    return EventGame(entry.round, (players[number].id,), (0,), kind, reason="Not mutual.")


def _bye(builder: EventBuilder, round: int, player: EventPlayer, cell: TouCell) -> EventGame:
    spread = builder.event.settings.bye_spread
    if cell.mark == TIE:
        return EventGame(round, (player.id,), (0,), "drawn" if cell.score else "unplayed")
    if cell.mark == WIN or 0 < cell.score <= 100:
        return EventGame(round, (player.id,), (spread,), "bye")
    if not cell.score and not cell.opponent:
        return EventGame(round, (player.id,), (0,), "unplayed")
    return EventGame(round, (player.id,), (-spread,), "forfeit")


def _read_high_word(
    builder: EventBuilder, players: list[EventPlayer], line: int, text: str
) -> None:
    if not _LETTER.search(text):
        return
    high = _HIGH_WORD.match(text.strip())
    named = NameIndex((x, x.name) for x in players).match(high[1]) if high else []
    holder = named[0] if len(named) == 1 else None
    games = [game for game in builder.event.games_of(holder.id) if game.played] if holder else []
    if not high or not holder or not games or len(high[2]) > 30:
        cause = f"{quoted(tidy(text))} is neither a player's line nor a high word, and was left out"
        builder.warn(cause, line, "high words")
        return
    best = max(games, key=lambda game: game.scores[game.seat(holder.id)])
    builder.draft.change(best, words=(HighWord(holder.id, high[2].upper(), int(high[3])),))
    cause = f"the high word has no round, so it is put with {holder.name}'s best game"
    builder.warn(cause, line, "high words")
