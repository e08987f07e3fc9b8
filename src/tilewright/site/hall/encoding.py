"""Checks an uploaded picture, and encodes its pixels again as a small file with no metadata."""

import hashlib
import struct
from contextlib import suppress
from io import BytesIO
from typing import NamedTuple

from PIL import Image, ImageCms, ImageOps, ImageStat, UnidentifiedImageError

from tilewright.errors import InputError, MalformedError

_FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
_MAX_PIXELS = 25_000_000
_PHOTO_SIDE, _LOGO_SIZE = 192, (640, 240)
_FACE_POSITION = 0.5, 0.25  # a tall portrait loses more of its foot than of its top
_MAX_FULL_COLOUR_BYTES = 40_000
_PALE = 225  # of 255. A transparent logo that is brighter than this would not show on paper
_DARK = "#1d2a2d"
_TOO_LARGE = f"this picture has over {_MAX_PIXELS // 10**6} million pixels. Make it smaller"
_DAMAGED = "this picture is damaged, or part of its file is missing"


class EncodedPicture(NamedTuple):
    name: str  # a file name that is made from the content, so that it can be cached for good
    content: bytes


def encode_photo(content: bytes) -> EncodedPicture:
    """Crop a player's photograph to a square, and encode it as a JPEG."""
    size = _PHOTO_SIDE, _PHOTO_SIDE
    image = _on_background(_decode(content, _PHOTO_SIDE), "white")
    square = ImageOps.fit(image, size, Image.Resampling.LANCZOS, centering=_FACE_POSITION)
    return _named("photo", "jpg", _save(square, "JPEG", quality=72))


def encode_logo(content: bytes) -> EncodedPicture:
    """Shrink a logo, keeping its shape. It is a PNG, unless it is opaque and a JPEG is smaller."""
    image = _decode(content, max(_LOGO_SIZE))
    if not (drawn := image.getchannel("A").getbbox()):
        raise InputError("this picture is wholly transparent")
    image = image.crop(drawn)
    image.thumbnail(_LOGO_SIZE, Image.Resampling.LANCZOS)
    alpha = image.getchannel("A")
    is_opaque = alpha.histogram()[255] == image.width * image.height
    if not is_opaque and ImageStat.Stat(image.convert("L"), alpha).mean[0] > _PALE:
        image = _on_background(ImageOps.expand(image, max(image.size) // 20), _DARK)
    png = _save(image, "PNG")
    if len(png) <= _MAX_FULL_COLOUR_BYTES:
        return _named("logo", "png", png)
    if is_opaque:
        return _named("logo", "jpg", _save(image.convert("RGB"), "JPEG", quality=85))
    return _named("logo", "png", _save(image.quantize(), "PNG"))


def _decode(content: bytes, side: int) -> Image.Image:
    """Return a file's first frame, upright and in RGBA. `side` is the size that it is wanted at."""
    try:
        with Image.open(BytesIO(content), formats=_FORMATS) as opened:
            if opened.width * opened.height > _MAX_PIXELS:
                raise Image.DecompressionBombError
            opened.draft(None, (2 * side, 2 * side))  # a JPEG can be decoded at a smaller size
            ImageOps.exif_transpose(opened, in_place=True)
            return _to_rgba(opened)
    except UnidentifiedImageError:
        raise MalformedError(_why_unreadable(content)) from None
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise InputError(_TOO_LARGE) from None
    except (OSError, ValueError, SyntaxError, EOFError, TypeError, struct.error):
        raise MalformedError(_DAMAGED) from None


def _to_rgba(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # 16-bit grey, which `convert` would clip to white
        image = image.convert("I").point(lambda level: level / 257).convert("L")
    if (profile := image.info.get("icc_profile")) and image.mode in ("RGB", "RGBA", "CMYK"):
        mode = "RGBA" if image.mode == "RGBA" else "RGB"
        with suppress(ImageCms.PyCMSError):  # with a broken profile, the colours are taken as sRGB
            srgb = ImageCms.createProfile("sRGB")
            converted = ImageCms.profileToProfile(image, BytesIO(profile), srgb, outputMode=mode)
            image = converted or image
    return image.convert("RGBA")


def _why_unreadable(content: bytes) -> str:
    if not content:
        return "this file is empty"
    if content.startswith((b"\xff\xd8\xff", b"\x89PNG", b"GIF8")):
        return _DAMAGED
    if content[4:8] == b"ftyp" and content[8:11] in (b"hei", b"hev", b"mif", b"msf", b"avi"):
        return "this is a HEIC or AVIF picture, which cannot be read. Export it as a JPEG"
    if b"<svg" in content[:2000].lower():
        return "this is an SVG drawing, which cannot be used. Export it as a PNG"
    return "this is not a JPEG, PNG, WebP or GIF picture"


def _on_background(image: Image.Image, colour: str) -> Image.Image:
    flat = Image.new("RGB", image.size, colour)
    flat.paste(image, mask=image)
    return flat


def _save(image: Image.Image, format: str, **options: int) -> bytes:
    image.info, file = {}, BytesIO()  # Pillow would copy comments and profiles from `info`
    image.save(file, format, optimize=True, **options)
    return file.getvalue()


def _named(kind: str, ending: str, content: bytes) -> EncodedPicture:
    return EncodedPicture(f"{kind}-{hashlib.sha256(content).hexdigest()[:20]}.{ending}", content)
