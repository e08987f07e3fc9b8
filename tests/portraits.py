"""Abstract portraits and logos, as the files that a director would upload."""

import random
from io import BytesIO

from PIL import Image, ImageDraw


def as_file(image, format="JPEG", **options):
    file = BytesIO()
    image.save(file, format, **options)
    return file.getvalue()


def portrait(seed=0, width=300):
    """A head and shoulders in flat colours, which differ with the seed."""
    chance, unit = random.Random(seed), width / 30

    def colour(saturation, lightness):
        return f"hsl({chance.randrange(360)}, {saturation}%, {lightness}%)"

    image = Image.new("RGB", (width, round(36 * unit)), colour(45, 78))
    pen = ImageDraw.Draw(image)
    skin = f"hsl(26, 48%, {chance.randrange(30, 82)}%)"
    hair = f"hsl(28, {chance.randrange(60)}%, {chance.randrange(10, 45)}%)"
    for box, fill in (
        ((7, 4, 23, chance.randrange(18, 27)), hair),
        ((2, 24, 28, 48), colour(45, 38)),
        ((8.5, 7, 21.5, 23), skin),
    ):
        pen.ellipse([unit * x for x in box], fill)
    return image


def logo():
    """Three tiles on a transparent ground."""
    image = Image.new("RGBA", (900, 340))
    pen = ImageDraw.Draw(image)
    for n, (letter, fill) in enumerate(zip("SOP", ("#0d6860", "#a03d62", "#c98a12"), strict=True)):
        top = 40 * (n % 2)
        pen.rounded_rectangle((305 * n, top, 305 * n + 285, top + 290), 40, fill)
        pen.text((305 * n + 142, top + 145), letter, "white", anchor="mm", font_size=210)
    return image
