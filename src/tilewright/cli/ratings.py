"""`ratings`: a list over a history of events, and the offset between two lists."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from tilewright.cli import output
from tilewright.cli.event import options
from tilewright.cli.options import DateOrder, Json, System, files_named

ratings = Typer(
    no_args_is_help=True,
    help="""Keep rating lists over a history of events.

    \b
    Examples:
      tilewright ratings list spring.event autumn.tou --system naspa --site ratings
      tilewright ratings list games.csv --system coco --from list.csv --explain "Ada Quill"
      tilewright ratings offset ours.csv theirs.csv --least-games 30
    """,
)


@ratings.command("list")
def list_ratings(
    files: Annotated[
        list[Path],
        Argument(metavar="FILE...", help="Events, or sheets of games with Event and Date columns."),
    ],
    system: System = "naspa",
    start: Annotated[
        Path | None,
        Option(
            "--from",
            metavar="FILE",
            help="Starting ratings. With an Event column, each is for that event.",
        ),
    ] = None,
    explain: Annotated[
        str | None, Option(metavar="PLAYER", help="Show this player's changes step by step.")
    ] = None,
    date_order: DateOrder = None,
    csv: Annotated[
        Path | None, Option("--output", "-o", metavar="OUT.csv", help="Write the list here.")
    ] = None,
    site: Annotated[
        Path | None, Option(metavar="FOLDER", help="Publish it here, with a page for each player.")
    ] = None,
    title: Annotated[str, Option(metavar="TEXT", help="The published list's.")] = "Rating list",
    json: Json = False,
) -> None:
    """Rate events in the order of their dates, or else in the order given.

    \b
    Example:
      tilewright ratings list spring.event autumn.tou --system naspa --output list.csv
    """
    from tilewright.cli.pages import print_page, write_web_site
    from tilewright.files.disk import write_bytes
    from tilewright.rating import pages
    from tilewright.rating.history import RatingList
    from tilewright.sheets.writing import csv_bytes
    from tilewright.tournament import rating_files

    warnings: list[str] = []
    periods = [
        one
        for file in files_named(files)
        for one in rating_files.read_periods(Path(file), date_order, warnings)
    ]
    output.warn(warnings)
    listed = options.roster_in(start) if start else []
    periods = rating_files.with_entry_ratings(periods, [one for one in listed if one.event])
    rated = RatingList(
        system or "", periods, rating_files.records(x for x in listed if not x.event)
    )
    careers = rated.ranked() if explain is None else [rated.career(explain)]
    if csv:
        write_bytes(csv, csv_bytes(pages.rows(rated)))
    if site:
        write_web_site(site, pages.static_site(title, rated))
    if not json:
        print_page(pages.list_page(rated) if explain is None else pages.career_page(careers[0]))
        return
    players = [
        {
            "name": career.name,
            "rating": pages.whole_rating(career.record),
            "games": career.record.games,
            "changes": [
                {"event": x.event, "old": pages.whole_rating(x.change.before)}
                | {"new": pages.whole_rating(x.change.after), "deviation": x.change.after.deviation}
                | {"games": x.change.after.games}
                | ({"steps": x.change.steps} if explain else {})
                for x in career.entries
            ],
        }
        for career in careers
    ]
    output.print_json({"players": players, "warnings": warnings})


@ratings.command()
def offset(
    first: Annotated[Path, Argument(metavar="LIST", help="A sheet of names and ratings.")],
    second: Annotated[
        Path, Argument(metavar="OTHER", help="Another, with some of the same players.")
    ],
    least_games: Annotated[
        int, Option(min=0, metavar="N", help="On each list, to be counted.")
    ] = 0,
    json: Json = False,
) -> None:
    """Estimate what to add to a rating on one list to get a rating on another.

    \b
    Example:
      tilewright ratings offset ours.csv theirs.csv --least-games 30
    """
    from tilewright.rating.offset import offset as estimate
    from tilewright.tournament.rating_files import records

    found = estimate(
        records(options.roster_in(first)), records(options.roster_in(second)), least_games
    )
    if json:
        output.print_json(asdict(found) | {"players": len(found.players)})
    else:
        output.say_wrapped(found.in_words(first.name, second.name))
