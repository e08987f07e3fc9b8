"""The colours of squares and tiles, shared by pictures and the terminal."""

from tilewright.tiles.layout import BLOCKED, PLAIN

# For each kind of square: its colour, its label and the label's colour.
SQUARES = {
    PLAIN: ("#e6e6e2", "", "#999999"),
    "'": ("#b0d8f4", "2L", "#28566e"),
    '"': ("#3a7cb8", "3L", "#ffffff"),
    "^": ("#24468a", "4L", "#ffffff"),
    "-": ("#f8b8b4", "2W", "#843427"),
    "=": ("#cc4537", "3W", "#ffffff"),
    "~": ("#87202c", "4W", "#ffffff"),
    BLOCKED: ("#3a3a3a", "", "#3a3a3a"),
}
TILE = "#f0cd84"
LATEST_TILE = "#fff45e"
INK = "#22190c"
BLANK_INK = "#b3160c"
POINTS_INK = "#6b5a38"
