"""The workshop's request and response models."""

from pydantic import Field

from tilewright.site.core.schemas import Label, RequestModel, View


class DesignTile(RequestModel):
    letter: Label
    count: int
    points: int


class DesignDraft(RequestModel):
    """A board and tile set as a player edits it, which may not be playable."""

    name: Label
    word_list: Label | None = Field(default=None, description="The tiles use this list's alphabet.")
    rows: list[Label] = Field(max_length=100, description="Premium marks, as in a board's file.")
    start: tuple[int, int] = Field(description="The starting square's row and column, from 0.")
    tiles: list[DesignTile] = Field(max_length=100, description="Other letters get no tiles.")
    blanks: int = 2


class DesignView(View):
    id: str | None  # null if the design is not saved
    yours: bool
    drawing: DesignDraft
    notes: list[str]
