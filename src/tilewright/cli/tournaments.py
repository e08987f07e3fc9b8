"""The `standings`, `pair` and `rate` commands, which read an event's file and never change it.

`pair` and `rate` import what only they need, so that `standings` starts quickly.
"""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from tilewright.cli import output
from tilewright.cli.event import options
from tilewright.cli.options import Json, System
from tilewright.cli.report_pages import print_page, print_section
from tilewright.cli.table_options import RESULT_OPTIONS, reads_tables
from tilewright.errors import error_source
from tilewright.reports.page import Page
from tilewright.sheets.options import ReadOptions
from tilewright.tournament import stage
from tilewright.tournament.director.event_setup import change_settings
from tilewright.tournament.lookup import find_division, find_player
from tilewright.tournament.models import RoundPlan
from tilewright.tournament.pages.common import PageScope, all_sections
from tilewright.tournament.pages.standings import standings_after
from tilewright.tournament.pairing.schedule import parse_method
from tilewright.tournament.setting_text import parse_settings
from tilewright.tournament.standings import EventStanding
from tilewright.tournament.standings import standings as ranked
from tilewright.wording import int_if_whole

EventPath = Annotated[
    Path,
    Argument(
        metavar="FILE",
        help="A .t, config.tsh, tsh archive, tourney.js, .TOU, sheet of results, or event file.",
    ),
]


@reads_tables(*RESULT_OPTIONS)
def standings(
    file: EventPath,
    round: Annotated[
        int | None, Option("--round", "-r", min=0, metavar="N", help="After this round.")
    ] = None,
    ranking: Annotated[
        str | None, Option(metavar="BY", help="spread, opponents, score, credits or high-score.")
    ] = None,
    json: Json = False,
    *,
    table: ReadOptions,
) -> None:
    """Show the standings of a tournament.

    \b
    Examples:
      tilewright standings a.t
      tilewright standings config.tsh --round 8
      tilewright standings results.xlsx --ranking opponents
    """
    imported = options.read_any_event(file, table)
    event, divisions = imported.event, []
    if ranking:
        event = event.after(change_settings(event, parse_settings([f"ranking={ranking}"])))
    for number, division in enumerate(event.all_divisions()):
        last = imported.scored.get(division.id) or stage.last_played(event, division)
        through = last if round is None else min(round, last)
        if json:
            lines = list(map(_standing_json, ranked(event, division, through)))
            divisions.append({"name": division.name, "round": through, "standings": lines})
            continue
        for at, section in enumerate(standings_after(PageScope(event, division), through)):
            output.say("" if number or at else event.settings.name)
            print_section(section)
    if json:
        notes = {"layout": imported.layout, "warnings": imported.warnings}
        output.print_json({"divisions": divisions, **notes})


def _standing_json(line: EventStanding) -> dict[str, object]:
    return {
        "rank": line.rank,
        "name": line.player.name,
        "wins": int_if_whole(line.wins),
        "losses": int_if_whole(line.losses),
        "spread": line.spread,
        "total": line.total,
        "opponents_wins": int_if_whole(line.opponents_wins),
        "credits": int_if_whole(line.credits),
        "rating": line.player.rating,
    }


@reads_tables(*RESULT_OPTIONS)
def pair(
    file: EventPath,
    method: options.MethodName = "swiss",
    repeats: options.Repeats = None,
    lag: options.Lag = None,
    factor: options.Factor = None,
    rounds: Annotated[
        int | None,
        Option(min=1, metavar="N", help="The event's length. Gibsons, Chew and COP need it."),
    ] = None,
    teams_apart: Annotated[bool, Option("--teams-apart", help="Teammates may not meet.")] = False,
    division: options.DivisionName = None,
    seed: Annotated[int | None, Option(metavar="N", help="The seed of the random draws.")] = None,
    json: Json = False,
    *,
    table: ReadOptions,
) -> None:
    """Pair a tournament's next round, and say why each game was chosen.

    \b
    Examples:
      tilewright pair a.t --method swiss
      tilewright pair a.t --method koth --repeats 1
      tilewright pair a.t --method cop --rounds 16
    """
    from tilewright.tournament.director.rounds import default_lag, pair_imported
    from tilewright.tournament.pages.pairings import board_sections

    plan = RoundPlan(parse_method(method or ""), repeats)
    event = options.read_any_event(file, table).event
    changes = {"teams_apart": teams_apart or None, "seed": seed}
    event.apply(change_settings(event, {k: v for k, v in changes.items() if v is not None}))
    with error_source(str(file)):
        chosen = find_division(event, division)
        round = stage.next_to_pair(event, chosen)
        plan = replace(plan, lag=default_lag(event, chosen, plan) if lag is None else lag)
        pair_imported(event, chosen, replace(plan, factor=factor or plan.factor), rounds)
        chosen = event.divisions[chosen.id]
    if lag is None and plan.lag:
        output.notice(
            f"Round {round - plan.lag} lacks results, so round {round} is paired from the "
            "standings before it."
        )
    if not json:
        print_section(board_sections(PageScope(event, chosen, round))[0])
        return
    numbers, byes = event.numbers(chosen), stage.byes(event, chosen, round)
    games = [game for game in event.games(chosen, round) if game.kind == "game"]
    pairs = [[numbers[id] for id in game.players] for game in games]
    bye = numbers[byes[0].players[0]] if byes else None
    reasons = [game.reason for game in games]
    output.print_json({"round": round, "games": pairs, "bye": bye, "reasons": reasons})


@reads_tables(*RESULT_OPTIONS)
def rate(
    file: EventPath,
    system: System = None,
    explain: Annotated[
        str | None, Option(metavar="PLAYER", help="Show this player's change step by step.")
    ] = None,
    json: Json = False,
    *,
    table: ReadOptions,
) -> None:
    """Work out the new ratings after a tournament.

    \b
    Examples:
      tilewright rate a.t --system naspa
      tilewright rate a.t --system naspa --explain quill
    """
    from tilewright.rating.pages import change_json
    from tilewright.tournament.pages.rating_changes import player_rating_page, rating_sections
    from tilewright.tournament.ratings import rate_division

    event = options.read_any_event(file, table).event
    player = None if explain is None else find_player(event, explain)
    if json:
        players = [
            {"name": name} | change_json(x, player is not None and player.name == name)
            for division in event.all_divisions()
            for name, x in rate_division(event, division, system).items()
        ]
        output.print_json({"players": players})
    elif player:
        print_page(player_rating_page(event, player, system))
    else:
        make = partial(rating_sections, system_name=system)
        print_page(Page("Ratings", all_sections(make, event, event.all_divisions())))
