"""Decides whether a site may be published in a folder without harming what is there."""

from collections.abc import Collection, Iterable

from tilewright.errors import InputError, quoted
from tilewright.publishing.errors import OtherSiteError
from tilewright.publishing.manifest import Manifest
from tilewright.publishing.remote_folder import RemoteFolder
from tilewright.reports.site_files import GENERATOR_TAG, INDEX_FILE
from tilewright.wording import join_names

# A web server would show our index.html in place of any of these.
_HOME_PAGES = {"index.htm", "index.php", "index.shtml", "default.htm", "default.aspx"}
_ADVICE = "Choose another folder, such as a new one inside it"


def check_same_site(found: Manifest, site: str) -> None:
    if found.site != site:
        raise OtherSiteError(f"the folder holds the published site of {quoted(found.title)}")


def check_unclaimed_folder(
    remote: RemoteFolder, listed: Collection[str], index: bytes, *, replaces: bool
) -> bool:
    """Check a folder that has no manifest, and say whether it holds an export to be overwritten.

    An export does not say whose it is, so it needs `replaces` unless it has this very `index`.
    """
    if INDEX_FILE in listed and GENERATOR_TAG in (found := remote.read(INDEX_FILE) or b""):
        if not replaces and found != index:
            raise OtherSiteError("the folder holds an exported site, which may be a different one")
        return True
    if home := next((name for name in listed if name.lower() in _HOME_PAGES), None):
        raise InputError(f"the folder has another site's {home}, which would be hidden. {_ADVICE}")
    return False


def check_names_are_free(listed: Iterable[str], new: Iterable[str]) -> None:
    """Refuse to overwrite anyone else's file. Some servers ignore case, so this does too."""
    wanted = {name.lower() for name in new}
    if taken := sorted(name for name in listed if name.lower() in wanted):
        cause = f"the folder already has {join_names(taken, 3)}, which Tilewright did not publish"
        raise InputError(f"{cause} and will not overwrite. {_ADVICE}")
