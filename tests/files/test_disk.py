import os

import pytest

from tilewright.files import disk


@pytest.fixture
def held(tmp_path, monkeypatch):
    """A file that cannot be replaced at the first so many tries, as on Windows while it is open."""

    def hold(tries):
        refusals, replace = iter(range(tries, 0, -1)), os.replace

        def refusing(draft, target):
            if next(refusals, 0):
                raise PermissionError
            replace(draft, target)

        monkeypatch.setattr(disk, "_WINDOWS", True)
        monkeypatch.setattr(os, "replace", refusing)
        (tmp_path / "held.csv").write_bytes(b"old")
        return tmp_path / "held.csv"

    return hold


def test_a_file_that_is_open_for_a_moment_is_still_written(held):
    disk.write_own_file(file := held(2), b"new")
    assert file.read_bytes() == b"new"


def test_a_file_that_stays_open_is_named_and_left_as_it_was(held):
    with pytest.raises(PermissionError, match="open in another program") as raised:
        disk.write_own_file(file := held(100), b"new")
    assert file.samefile(raised.value.filename) and file.read_bytes() == b"old"
    assert not list(file.parent.glob("*.part"))
