"""Any picture that a director may have comes out small, upright and with no metadata."""

import random
from io import BytesIO

import pytest
from PIL import ExifTags, Image, ImageCms
from PIL.PngImagePlugin import PngInfo
from portraits import as_file, logo, portrait

from tilewright import InputError
from tilewright.site.hall.encoding import encode_logo, encode_photo

DATABASES = ["sqlite"]
SIZE = 60, 60
RED, BLUE, WHITE = (255, 0, 0), (0, 0, 255), (255, 255, 255)


def opened(picture):
    return Image.open(BytesIO(picture.content))


def colour(picture, x=0.5, y=0.5):
    image = opened(picture).convert("RGB")
    return pytest.approx(image.getpixel((int(x * image.width), int(y * image.height))), abs=8)


def noise(mode, size):
    return Image.frombytes(mode, size, random.Random(1).randbytes(len(mode) * size[0] * size[1]))


@pytest.mark.parametrize("encode", [encode_photo, encode_logo])
@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP"])
def test_a_phones_picture_is_turned_upright_and_says_nothing_of_where_it_was_taken(encode, format):
    image, exif, text = Image.new("RGB", SIZE, BLUE), Image.Exif(), PngInfo()
    image.paste(RED, (0, 0, 30, 60))
    exif[ExifTags.Base.Orientation] = 6  # its left side is its top
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSMapDatum: "private"}
    text.add_text("Author", "private")
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    file = as_file(image, format, exif=exif, comment="private", pnginfo=text, icc_profile=profile)
    assert b"private" in file
    picture = encode(file)
    assert (colour(picture, 0.9, 0.1), colour(picture, 0.1, 0.9)) == (RED, BLUE)
    assert b"private" not in picture.content
    assert [key for key in opened(picture).info if not key.startswith("jfif")] == []


def animation(format):
    later = [Image.new("RGB", SIZE, BLUE)]
    return as_file(Image.new("RGB", SIZE, RED), format, save_all=True, append_images=later)


KINDS = {
    "CMYK": (as_file(Image.new("CMYK", SIZE, (0, 255, 255, 0))), RED),
    "16-bit": (as_file(Image.new("I;16", SIZE, 0x8080), "PNG"), (128, 128, 128)),
    "palette": (as_file(Image.new("RGB", SIZE, RED).quantize(), "PNG"), RED),
    "1-bit": (as_file(Image.new("1", SIZE), "PNG"), (0, 0, 0)),
    "transparent": (as_file(Image.new("LA", SIZE), "PNG"), WHITE),
    "transparent palette": (as_file(Image.new("P", SIZE), "GIF", transparency=0), WHITE),
    "broken profile": (as_file(Image.new("RGB", SIZE, RED), icc_profile=b"broken"), RED),
    "one pixel": (as_file(Image.new("RGB", (1, 1), RED), "PNG"), RED),
    **{f"several in {x}": (animation(x), RED) for x in ("GIF", "PNG", "WEBP", "MPO")},
}


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_of_picture_keeps_its_colour(kind):
    file, expected = KINDS[kind]
    photo = encode_photo(file)
    assert (opened(photo).format, opened(photo).size) == ("JPEG", (192, 192))
    assert colour(photo) == expected


def test_pictures_are_small_and_named_by_their_content():
    photo, other = (encode_photo(as_file(portrait(seed, 1500))) for seed in (1, 2))
    assert len(photo.content) < 6000 and photo.name != other.name
    assert photo == encode_photo(as_file(portrait(1, 1500), comment="another file"))
    busy = encode_logo(as_file(noise("RGB", (900, 900)), "PNG"))
    assert busy.name.endswith(".jpg") and opened(busy).size == (240, 240)
    assert len(encode_logo(as_file(noise("RGBA", (640, 240)), "PNG")).content) < 170_000


def test_a_logo_stays_transparent_unless_it_would_not_show_on_white():
    assert opened(encode_logo(as_file(logo(), "PNG"))).getpixel((0, 0))[3] == 0
    pale = Image.new("RGBA", SIZE, "white")
    pale.paste((0, 0, 0, 0), (10, 10, 50, 50))
    assert colour(encode_logo(as_file(pale, "PNG"))) == (29, 42, 45)


JPEG, PNG = (as_file(noise("RGB", SIZE), format) for format in ("JPEG", "PNG"))
REFUSED = {
    "empty": (b"", "is empty"),
    "text": (b"Ada Quill,1710", "not a JPEG, PNG, WebP or GIF"),
    "TIFF": (as_file(portrait(), "TIFF"), "not a JPEG, PNG, WebP or GIF"),
    "HEIC": (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "HEIC .* Export it as a JPEG"),
    "SVG": (b'<?xml version="1.0"?><svg></svg>', "SVG .* Export it as a PNG"),
    "half a JPEG": (JPEG[: len(JPEG) // 2], "part of its file is missing"),
    "half a PNG": (PNG[: len(PNG) // 2], "part of its file is missing"),
    "half a header": (JPEG[:30], "part of its file is missing"),
    # These have no pixels to decode, so the size must be checked first.
    "large": (as_file(Image.new("1", (6000, 5000)), "PNG")[:100], "over 25 million pixels"),
    "vast": (b"GIF89a\xff\xff\xff\xff\0\0\0,\0\0\0\0\1\0\1\0\0\2", "over 25 million pixels"),
    "invisible": (as_file(Image.new("RGBA", SIZE), "PNG"), "wholly transparent"),
}


@pytest.mark.parametrize("kind", REFUSED)
def test_a_file_that_cannot_be_used_is_refused_with_the_reason(kind):
    file, reason = REFUSED[kind]
    with pytest.raises(InputError, match=reason):
        encode_logo(file)


@pytest.mark.filterwarnings("ignore")  # Pillow warns of damaged EXIF data, and goes on
@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP", "GIF"])
def test_a_damaged_file_is_read_or_refused(format):
    exif, chance, refused = Image.Exif(), random.Random(format), 0
    exif.update({ExifTags.Base.Orientation: 6, ExifTags.Base.Make: "Maker"})
    whole = as_file(portrait(1, 30), format, exif=exif)
    for _ in range(100):
        file = bytearray(whole)
        file[chance.randrange(min(len(file), 200))] = chance.randrange(256)
        try:
            assert opened(encode_photo(bytes(file))).size == (192, 192)
        except InputError:
            refused += 1
    assert refused
