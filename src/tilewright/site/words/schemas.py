"""The requests and responses for word searches and for editions of word lists."""

from typing import Annotated

from pydantic import Field

from tilewright.lexicon.corrections import Correction
from tilewright.lexicon.editions import MAX_JOINED_LISTS
from tilewright.site.core.schemas import Label, RequestModel, View
from tilewright.study.entries import WordEntry

_Words = Annotated[str, Field(max_length=400_000, description="With spaces or commas between.")]


class WordSearchResult(View):
    word_list: str
    total: int
    words: list[WordEntry]


class EditionCreate(RequestModel):
    """A new word list, made from a `base` list by joining others to it and correcting it."""

    name: Label
    base: Label
    join: list[Label] = Field(default=[], max_length=MAX_JOINED_LISTS)
    long_words: Label | None = Field(default=None, description="The list for the longer words.")
    above: int = Field(default=9, description="The longer words have more letters than this.")
    corrections: list[Label] = Field(default=[], max_length=50, description="Published, by name.")
    changes: list[Correction] = Field(default=[], description="Your own corrections.")
    add: _Words = ""
    delete: _Words = ""
    since: Label = Field(default="", description="The day when `add` and `delete` take effect.")
    expurgate: _Words = ""
    on: Label = Field(default="", description="Keep the list as it is on this day.")
    replace: bool = False


class EditionRead(View):
    name: str
    steps: list[str]


class EditionResult(EditionRead):
    words: int
    reports: list[str] = Field(description="The corrections that did not apply cleanly.")
