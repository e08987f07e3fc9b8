"""Checks a destination folder on the site's own computer."""

import os
from pathlib import Path

import tilewright
from tilewright.errors import InputError
from tilewright.files.folders import cache_folder, data_folder
from tilewright.publishing.destination import Destination


def check_folder(destination: Destination, site_folder: Path) -> None:
    """Refuse a folder inside the site's data or code, however links or letter case disguise it."""
    if destination.protocol != "folder":
        return
    if not Path(destination.folder).is_absolute():
        raise InputError("give the folder's whole path, from the top of its disk")
    path = Path(os.path.realpath(destination.folder))
    existing = [place for place in (path, *path.parents) if os.path.exists(place)]
    for own in (site_folder, data_folder(), cache_folder(), Path(tilewright.__file__).parent):
        is_inside = own.exists() and any(place.samefile(own) for place in existing)
        if is_inside or path.is_relative_to(os.path.realpath(own)):
            raise InputError("this folder holds Tilewright's own files. Choose one outside it")
