"""`club publish`."""

from functools import cache, partial

from tilewright.cli import publishing
from tilewright.cli.club.options import Name, find_club, open_clubs
from tilewright.cli.options import Json
from tilewright.publishing.mirror import SiteFiles


def publish(
    name: Name,
    to: publishing.PublishTo,
    watch: publishing.Watch = False,
    host_key: publishing.HostKey = "",
    key_file: publishing.KeyFile = None,
    replaces: publishing.Replaces = False,
    json: Json = False,
) -> None:
    """Mirror a club's web site to a folder or a server, sending only what has changed.

    \b
    Example:
      tilewright club publish "Mill Lane" --to ftps://ada@example.org/www/club
    """
    from tilewright.club.pages.contents import build_static_site

    options = publishing.PublishOptions(to, watch, host_key, key_file, replaces, json)
    with open_clubs() as (_, repository):
        id = find_club(repository, name)

        def load() -> SiteFiles:
            club = repository.get(id)
            return SiteFiles(club.state.settings.name, cache(partial(build_static_site, club)))

        publishing.publish_site(options, f"club {id}", load, lambda: repository.get(id).stamp)
