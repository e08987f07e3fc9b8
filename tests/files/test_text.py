"""Bytes to text."""

import random

import pytest

from tilewright import InputError
from tilewright.files.code_pages import WESTERN
from tilewright.files.text import DeclaredEncoding, decode_text

TEXT = "Round,Player 1,Score 1,Player 2,Score 2\n1,{},412,Bo Marsh,388\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_unicode_is_read_without_a_notice(encoding):
    text, notices = TEXT.format("Łucja Żółć"), []
    assert (
        decode_text(text.replace("\n", "\r\n").encode(encoding), "a sheet", None, notices) == text
    )
    assert notices == []


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Zoë Müller", "cp1252"),
        ("Len D’Souza", "cp1252"),
        ("José Núñez", "cp1252"),
        ("Иван Петров", "cp1251"),
        ("สมชาย ใจดี", "cp874"),
    ],
)
def test_an_old_code_page_opens_with_a_notice_that_quotes_a_line(name, encoding):
    text, notices = TEXT.format(name), []
    assert decode_text(text.encode(encoding), "a sheet", None, notices) == text
    [notice] = notices
    assert f"line 2 has “1,{name}," in notice and "--encoding" in notice


def test_a_given_encoding_is_simply_used():
    text = TEXT.format("Łucja Żółć")
    assert decode_text(text.encode("cp1250"), "a sheet", "Windows-1250", notices := []) == text
    assert "read as cp1250" in notices[0] and "name its encoding" not in notices[0]
    with pytest.raises(InputError, match=r"line 2: this cannot be read as utf-8.*--encoding"):
        decode_text(text.encode("cp1250"), "a sheet", "utf-8")


@pytest.mark.parametrize("encoding", ["klingon", "hex", "punycode", "utf-7", "\0"])
def test_only_encodings_of_files_are_known(encoding):
    with pytest.raises(InputError, match="there is no encoding called"):
        decode_text(b"a", "a sheet", encoding)


def test_a_picture_is_not_text_and_the_end_mark_of_dos_is_dropped():
    with pytest.raises(InputError, match=r"this is not a sheet: it is not text$"):
        decode_text(b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "a sheet")
    assert decode_text(b"Ada\r\n\x1a\x1a", "a sheet") == "Ada\n"


def test_a_file_too_short_to_judge_is_read_in_the_likeliest_code_page_with_a_notice():
    notices = []
    assert (
        decode_text("ÆG\n".encode("cp1252"), "a list", None, notices, code_pages=WESTERN) == "ÆG\n"
    )
    assert "cp1252" in notices[0]


def test_a_western_roster_is_mostly_read_right_and_any_wrong_letter_is_shown():
    accented = "José Núñez,Hélène Lefèvre,Søren Åberg,Niccolò Rossi,Éric Côté,João Simões,Zoë Weiß"
    plain, chance = ["Ada Quill", "Bo Marsh", "Cy Vane", "Di Okoro", "Ed Frost"], random.Random(1)
    right = 0
    for _ in range(100):
        names = chance.sample(plain, 3) + chance.sample(accented.split(","), chance.randint(1, 2))
        text = "Name,Rating\n" + "".join(f"{x},{chance.randint(800, 2000)}\n" for x in names)
        read = decode_text(text.encode("cp1252"), "a sheet", None, notices := [])
        assert set(read) - set(text) <= set(notices[0])
        right += read == text
    assert right >= 70


def test_the_notice_shows_a_word_for_each_other_letter_up_to_a_dozen():
    text = "Name\nZoë Müller\nNoël Bo\nJosé Núñez,1000\nRenée\n"
    decode_text(text.encode("cp1252"), "a sheet", "cp1252", notices := [])
    assert "line 2 has “Zoë Müller”, and the rest has “José” and “Núñez”" in notices[0]
    many = "\n".join(f"a{chr(code)}b" for code in range(0xE0, 0x100))
    decode_text(many.encode("cp1252"), "a sheet", "cp1252", notices := [])
    assert notices[0].count("“") == 13


def test_a_declared_encoding_is_said_to_be_declared():
    decode_text(
        "Zoë".encode(), "a game", DeclaredEncoding("ISO-8859-1", "on line 1"), notices := []
    )
    assert "declares the encoding 'ISO-8859-1' on line 1" in notices[0]
    assert "not Unicode" not in notices[0]
    for name in ("UTF-8", "ANSI"):
        with pytest.raises(InputError, match=f"declares the encoding '{name}' on line 3, but"):
            decode_text(b"Zo\xeb Lee", "a game", DeclaredEncoding(name, "on line 3"))


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        ("Michał Wójcik, Paweł Dąbrowski, Łukasz Król, Grażyna Wiśniewska", "cp1250"),
        ("Jiří Dvořák, Tomáš Černý, Věra Růžičková", "cp1250"),
        ("Jürgen Müller, Chloé Martin, André Dubois", "mac-roman"),
    ],
)
def test_a_roster_in_a_central_european_or_mac_code_page_opens(names, encoding):
    text = "Name,Rating\n" + "".join(f"{name},1500\n" for name in names.split(", "))
    assert decode_text(text.encode(encoding), "a sheet", None, []) == text
