from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tilewright.errors import InputError, UnreachableError
from tilewright.publishing.destination import Destination, parse_destination, tidy_folder
from tilewright.publishing.errors import LoginRefusedError
from tilewright.publishing.retries import retry_delay


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("site", ("folder", "site")),
        ("spring.site", ("folder", "spring.site")),
        ("./a.example/www", ("folder", "./a.example/www")),
        ("C:/Users/ada@home/site", ("folder", "C:/Users/ada@home/site")),
        ("sftp://ada@a.example/~/www", ("sftp", "www", "a.example", 0, "ada")),
        ("sftp://ada@a.example:2222/var/www", ("sftp", "/var/www", "a.example", 2222, "ada")),
        ("ftps://ada%40a.example@[::1]/my%20site", ("ftps", "my site", "::1", 0, "ada@a.example")),
        ("ftp://a.example//var/www", ("ftp", "/var/www", "a.example")),
    ],
)
def test_a_destination_is_read_and_written(text, fields):
    assert parse_destination(text) == (Destination(*fields), "")
    assert str(Destination(*fields)) == text


@pytest.mark.parametrize(
    "text",
    [
        "",
        "https://ada:hunter2@a.example/",
        "ada:hunter2@a.example:www",
        "a.example/www",
        "a.example:www",
        "ftp.a.example",
        "ftp://ada:hunter2/x@a.example/",
        "ftp://ada:hunter2#x@a.example/",
        "ftp://ada:hunter2@a.example:99999/",
        "ftp://ada:hunter2@/www",
        "ftp:/ada:hunter2@a.example",
        "ftp://ada:hunter2@a.example/%0d%0aDELE%20x",
    ],
)
def test_a_bad_destination_is_refused_without_repeating_its_password(text):
    with pytest.raises(InputError) as caught:
        parse_destination(text)
    assert "hunter2" not in str(caught.value)


@given(st.sampled_from(["", "ftp://", "sftp://a@"]), st.text("a:/@[].%~9 \0é", max_size=12))
def test_any_text_is_refused_or_survives_being_written(start, rest):
    try:
        destination, _ = parse_destination(start + rest)
    except InputError:
        return
    assert parse_destination(str(destination))[0].account == destination.account


def test_retries_slow_down_to_a_limit_and_a_wrong_password_waits_longest():
    delays = [retry_delay(UnreachableError(), failures) for failures in (1, 2, 3, 10**6)]
    assert delays == [1, 2, 4, 30] and retry_delay(LoginRefusedError(""), 1) == 600


def test_a_folder_is_read_as_people_type_it():
    for typed in ("~/www/spring", "/~/www/spring", " www\\spring", '"www/spring"'):
        assert tidy_folder("sftp", typed) == "www/spring"
    assert tidy_folder("ftp", "/var/~www") == "/var/~www"
    assert Path(tidy_folder("folder", '"~/www"')) == Path.home() / "www"
    assert parse_destination("ftps://a.example/~/www")[0].folder == "www"
