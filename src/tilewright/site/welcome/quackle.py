"""Finds the word lists of an installed Quackle."""

from collections.abc import Iterator

from tilewright.lexicon import registry
from tilewright.site.welcome.computer import Computer
from tilewright.site.welcome.folder_listing import FolderLister
from tilewright.site.welcome.models import FoundList

_DATA_FOLDERS = ("data", "Contents/Resources/data", "Contents/data")  # the last two are a Mac's


def find_quackle_lists(computer: Computer, lister: FolderLister) -> Iterator[FoundList]:
    """Yield the lists that the user made in Quackle, and then those that came with it."""
    folders = [computer.data_folder() / "Quackle.org" / "Quackle"]
    for parent in computer.program_folders():
        for program in reversed(lister.folders(parent, "quackle.*")):
            for inner in (program, *lister.folders(program, r"quackle.*\.app")):
                folders += (inner / data for data in _DATA_FOLDERS)
    for folder in folders:
        for path in lister.files(folder / "lexica", r".+\.dawg"):
            yield FoundList(path, "Quackle", registry.name_from_file(path))
