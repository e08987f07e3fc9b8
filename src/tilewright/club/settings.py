"""Validates and changes a club's settings."""

from dataclasses import replace

from tilewright import likely
from tilewright.club.models import ClubChange, ClubSettings, ClubState
from tilewright.errors import MalformedError
from tilewright.files.documents import check_range
from tilewright.files.text import printable, tidy
from tilewright.lexicon.registry import BUNDLED
from tilewright.rating.systems import get_system


def change_settings(state: ClubState, settings: ClubSettings) -> ClubChange:
    """Return the change that stores a club's new settings.

    Games entered by hand keep the word list that the club had at the time. The bundled list is only
    a stand-in, so its games move to the new list unless they have a game record.
    """
    if state.settings.word_list != BUNDLED or settings.word_list == BUNDLED:
        return ClubChange(settings=settings)
    games = (x for x in state.results.values() if x.word_list == BUNDLED and not x.record)
    return ClubChange(results=[game._replace(word_list="") for game in games], settings=settings)


def validate_settings(settings: ClubSettings) -> ClubSettings:
    check_range(settings.season_start, 1, 12, "the month in which a season starts")
    check_range(settings.minimum, 0, 10_000, "the games to qualify")
    check_range(settings.games_counted, 0, 100, "the games that count on a night")
    check_range(settings.newcomer_rating, 0, likely.RATINGS[-1], "a newcomer's rating")
    get_system(settings.system)
    short = ("name", "venue", "time", "contact", "word_list", "mark")
    texts = {name: tidy(getattr(settings, name))[:200] for name in short}
    if not texts["name"]:
        raise MalformedError("a club needs a name")
    about = "\n".join(map(printable, settings.about[:4000].splitlines())).strip()
    return replace(settings, about=about, system=settings.system.lower(), **texts)  # type: ignore[arg-type]
