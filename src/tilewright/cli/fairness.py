"""`fairness`: compares pairing designs by simulation."""

import os
from pathlib import Path
from typing import Annotated

from typer import Option

from tilewright.cli import output
from tilewright.cli.event.options import read_rating_list
from tilewright.cli.options import Json, Threads
from tilewright.cli.table_options import PLAYER_OPTIONS, reads_tables
from tilewright.errors import InputError, MalformedError, quoted
from tilewright.files.disk import check_writable
from tilewright.files.documents import check_range
from tilewright.files.exports import write_export
from tilewright.reports.charts import Panel, interval_chart
from tilewright.sheets.options import ReadOptions
from tilewright.tournament import fairness as simulation
from tilewright.tournament.pairing.round_robin import cycle_length
from tilewright.tournament.pairing.schedule import METHODS, parse_method

_WIDTH = 40
_MAX_WORKERS = 60  # just under the number of processes that Windows can wait on


@reads_tables(*PLAYER_OPTIONS)
def fairness(
    players: Annotated[
        int,
        Option(min=4, max=1000, metavar="N", help="How many players, evenly spread in strength."),
    ] = 64,
    rounds: Annotated[int, Option(metavar="N", help="How many rounds.")] = 12,
    strongest: Annotated[
        int, Option(min=1, max=5000, metavar="RATING", help="The top seed's rating.")
    ] = 2000,
    weakest: Annotated[
        int, Option(min=1, max=5000, metavar="RATING", help="The last seed's rating.")
    ] = 1200,
    field: Annotated[
        Path | None, Option(metavar="FILE", help="A roster, whose ratings are taken as true.")
    ] = None,
    method: Annotated[
        list[str] | None, Option(metavar="METHOD", help="A method to try; may be repeated.")
    ] = None,
    twins: Annotated[
        list[str] | None,
        Option(metavar="A,B", help="Seeds to make equally strong and compare; may be repeated."),
    ] = None,
    events: Annotated[int, Option(metavar="N", help="Events to play with each method.")] = 300,
    chart: Annotated[
        Path | None, Option("--output", "-o", metavar="OUT.svg", help="Draw a chart in this file.")
    ] = None,
    seed: Annotated[int, Option(metavar="N", help="Makes the draws repeatable.")] = 1,
    threads: Threads = None,
    json: Json = False,
    *,
    table: ReadOptions,
) -> None:
    """Find by simulation how fair each pairing design is, for a field and a number of rounds.

    \b
    Examples:
      tilewright fairness --players 32 --rounds 8
      tilewright fairness --field roster.csv --method swiss --method cop --output fairness.svg
    """
    ratings = [strongest - (strongest - weakest) * n / (players - 1) for n in range(players)]
    if field:
        listed = read_rating_list(field, table)
        if unrated := next((entry for entry in listed if not entry.rating), None):
            raise InputError(f"{unrated.name} has no rating", source=str(field), line=unrated.line)
        ratings = [entry.rating for entry in listed]
    if chart:
        check_writable(chart)
    workers = min(os.cpu_count() or 1, _MAX_WORKERS) if threads is None else threads
    check_range(workers, 1, _MAX_WORKERS, "--threads")
    fits = rounds >= cycle_length(len(ratings))
    usual = [design for design in simulation.DEFAULT_METHODS if fits or design != "round-robin"]
    designs = list(dict.fromkeys(map(parse_method, method))) if method else usual
    pairs = list(map(_twins, twins)) if twins else simulation.default_twins(len(ratings))
    found = simulation.simulate_fairness(ratings, rounds, designs, pairs, events, seed, workers)

    title = f"{len(ratings)} players, {rounds} rounds: {events:,} events each, with 95% intervals"
    names = [METHODS[design][0] for design in designs]
    panels = [
        Panel("The strongest player wins", [x.strongest_wins for x in found], ".1%"),
        Panel("Final order against true order (1 is exact)", [x.order for x in found], ".3f"),
    ]
    for index, (higher, lower) in enumerate(pairs):
        heading = f"Extra wins for seed {higher} over an equal seed {lower}"
        panels.append(Panel(heading, [result.advantages[index] for result in found], "+.2f"))
    if chart:
        write_export(chart, interval_chart(title, names, panels).encode(), "fairness")
    if json:
        size = {"players": len(ratings), "rounds": rounds, "events": events}
        output.print_json(size | {"designs": [_design_json(result, pairs) for result in found]})
        return
    output.say(title)
    for panel in panels:
        output.say()
        _print_panel(names, panel)


def _design_json(result: simulation.Fairness, pairs: list[simulation.Twins]) -> dict[str, object]:
    advantages = zip(pairs, result.advantages, strict=True)
    return {
        "method": result.method,
        "strongest_wins": result.strongest_wins._asdict(),
        "order": result.order._asdict(),
        "advantages": [{"seeds": seeds} | estimate._asdict() for seeds, estimate in advantages],
    }


def _twins(text: str) -> tuple[int, int]:
    parts = text.replace("-", ",").split(",")
    if len(parts) != 2 or not all(part.strip().isdecimal() and len(part) < 9 for part in parts):
        raise MalformedError(f"twins are two seeds, such as 16,17, and not {quoted(text)}")
    return int(parts[0]), int(parts[1])


def _print_panel(names: list[str], panel: Panel) -> None:
    low, high = min(x.low for x in panel.estimates), max(x.high for x in panel.estimates)
    rows = []
    for name, estimate in zip(names, panel.estimates, strict=True):
        at, start, end = (round((x - low) / (high - low or 1) * _WIDTH) for x in estimate)
        value, least, most = (format(x, panel.form) for x in estimate)
        line = " " * start + "─" * (at - start) + "●" + "─" * (end - at)
        rows.append([name, value, f"{least} to {most}", line])
    output.say(panel.title)
    print("\n".join(output.table_lines(["", ">", ">", ""], rows)[1:]))
