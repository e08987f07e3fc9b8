"""No export or backup destroys a file that it did not make."""

import pytest
from helpers import run, written

from tilewright.files.exports import write_export


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def test_only_an_unchanged_export_of_the_same_kind_is_replaced_without_a_copy(tmp_path):
    path = tmp_path / "a.csv"
    path.write_bytes(b"theirs")
    for content in (b"first", b"second"):
        write_export(path, content, "club")
    assert contents(tmp_path) == {"a.csv": b"second", "a.csv.1.old": b"theirs"}
    write_export(path, b"third", "study")
    path.write_bytes(b"third, edited")
    write_export(path, b"fourth", "study")
    assert sorted(contents(tmp_path).values()) == [
        b"fourth",
        b"second",
        b"theirs",
        b"third, edited",
    ]


def test_an_event_exported_beside_its_source_keeps_the_source(tmp_path):
    text = "Player,Score,Opponent,Score,Fee\nAda,412,Bo,388,20\n"
    source = written(tmp_path, "spring.csv", text)
    run("event", "import", source, tmp_path / "spring.event")
    done = run("event", "export", tmp_path / "spring.event", "csv", source)
    assert "kept as spring.csv.1.old" in done.stderr
    assert (tmp_path / "spring.csv.1.old").read_text() == text != source.read_text("utf-8")


@pytest.mark.parametrize("state", ["damaged", "empty"])
def test_a_dead_database_does_not_replace_a_good_backup(home, tmp_path, state):
    sheet = written(
        tmp_path, "a.csv", "Date,Player,Score,Opponent,Score\n2024-01-02,Ada,412,Bo,388\n"
    )
    run("club", "import", "Ours", sheet, "--new")
    backup, database = tmp_path / "site.zip", home / "site.db"
    assert run("backup", backup).returncode == 0
    good = backup.read_bytes()
    database.write_bytes(database.read_bytes()[:-8192] + bytes(8192) if state == "damaged" else b"")
    refused = run("backup", backup)
    assert refused.returncode == 2 and "tilewright restore" in refused.stderr
    assert backup.read_bytes() == good
