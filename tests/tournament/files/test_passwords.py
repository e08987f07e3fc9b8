"""No password from tsh's files is stored, shown or exported."""

from dataclasses import replace

import pytest

from tilewright.tournament import action_log
from tilewright.tournament.director import event_setup, undo
from tilewright.tournament.event import Action
from tilewright.tournament.event_file import EventFile
from tilewright.tournament.files.exporter import export_event, export_folder
from tilewright.tournament.files.importer import read_files
from tilewright.tournament.models import EventSettings

PAIR = b"Quill, Ada 1800 2; 400; password zq7; web_passwd zq7\nMarsh, Bo 1700 1; 350\n"
KEPT = ("config ftp_host = 'example.org'", "config ftp_username = 'ada'")


def imported(*lines):
    config = "\n".join(["division A a.t", *KEPT, *lines, ""])
    return read_files({"config.tsh": config.encode(), "a.t": PAIR})


def everything_written(event, actions):
    files = [*export_folder(event, "tsh", []).values(), export_event(event, "archive").content]
    return b"".join([*files, action_log.encode_log(map(action_log.encode_action, actions))])


@pytest.mark.parametrize(
    "line",
    [
        "config ftp_password = 'zq7'",
        "Config Director_Password{'A'} = \"zq7\"",
        "config twitter_access_token = 'zq7'",
        "config ftp_pass = ['zq7']",
        "config mirror = 'ftp://ada:zq7@example.org/web'",
        "config other_host = 'ada:zq7@zq7@example.org'",
        "config ftp_password = 'zq7' . 'x'",
        "perl $config::ftp_password = 'zq7'",
    ],
)
def test_an_import_keeps_no_password_and_quotes_none(line):
    found = imported(line)
    assert found.event.settings.tsh_lines[:2] == KEPT
    assert b"zq7" not in everything_written(found.event, found.actions)
    assert len(found.warnings) == 2 and "zq7" not in " ".join(found.warnings)


def test_settings_that_only_look_like_secrets_are_kept():
    lines = ("config ftp_passive = 1", "config html_top = 'mailto:ada@example.org'")
    assert imported(*lines).event.settings.tsh_lines == (*KEPT, *lines)


def test_a_password_that_an_earlier_version_stored_is_dropped(tmp_path):
    [first] = imported().actions
    old = EventSettings(tsh_lines=(*KEPT, "config ftp_password = 'zq7'"))
    added = tuple(old if isinstance(x, EventSettings) else x for x in first.added)
    log = [replace(first, added=added), Action("Set", (old,), (replace(old, seed=5),))]
    EventFile.create(path := tmp_path / "old.event", log)
    assert path.read_bytes().count(b"zq7") == 3
    file = EventFile(path)
    assert file.event.settings.tsh_lines == KEPT
    assert b"zq7" not in everything_written(file.event, file.actions)
    file.do(lambda event: undo.undo_action(event, file.actions, 2))
    file.do(lambda event: event_setup.change_settings(event, {"bye_spread": 75}))
    assert b"zq7" not in path.read_bytes()
    assert EventFile(path).event.settings == EventSettings(tsh_lines=KEPT, bye_spread=75)
