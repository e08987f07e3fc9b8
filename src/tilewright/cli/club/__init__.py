"""The `club` commands.

`tilewright --help` loads these modules, so each command imports NumPy and the database only when it
runs.
"""

import gc

from typer import Typer

from tilewright.cli.club import imports, members, publish, reports

club = Typer(rich_markup_mode=None, no_args_is_help=True)
club.command()(reports.report)
club.command("import")(imports.import_sheet)
club.command()(imports.undo_import)
club.command()(members.members)
club.command()(members.merge)
club.command()(members.split)
club.command()(reports.show)
club.command()(reports.export)
club.command()(publish.publish)
club.command()(reports.score_sheet)


@club.callback()
def overview() -> None:
    """Import, show and export a club's statistics. Nights are run on the site, under Clubs.

    \b
    Examples:
      tilewright club report results.xlsx
      tilewright club import "Mill Lane" results.xlsx --new
      tilewright club export "Mill Lane" site
    """
    # A large club is millions of small objects with no cycles, so collecting garbage wastes time.
    gc.set_threshold(1_000_000)
