"""A researcher's picture as it is kept in a design: WebP pixels in a data URI, and nothing else."""

import base64
import io
import re
from functools import lru_cache
from typing import TYPE_CHECKING

from app.stimuli.family import MAX_STIMULI
from models.errors import InputError

if TYPE_CHECKING:
    from PIL.Image import Image

FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP", "TIFF", "AVIF")
MAX_UPLOAD_MEGAPIXELS = 64
SIDE = 600  # pixels
LOSSLESS_BYTES = 50_000
PREFIX = "data:image/webp;base64,"


def encode_picture(filename: str, content: bytes) -> tuple[str, int]:
    """The picture, upright and without its metadata, and its longer side as it was uploaded."""
    from PIL import Image, ImageOps

    too_large = InputError(f"{filename} has more than {MAX_UPLOAD_MEGAPIXELS} megapixels.")
    try:
        with Image.open(io.BytesIO(content), formats=FORMATS) as original:
            if original.width * original.height > MAX_UPLOAD_MEGAPIXELS * 1e6:
                raise too_large
            pixels = max(original.size)
            original.draft(None, (2 * SIDE, 2 * SIDE))
            image = _as_srgb(ImageOps.exif_transpose(original))
    except InputError:
        raise
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise too_large from None
    except (OSError, ValueError, SyntaxError) as error:
        formats = "PNG, JPEG, GIF, WebP, BMP, TIFF or AVIF"
        raise InputError(f"{filename} is damaged, or is not a {formats} image.") from error
    image.thumbnail((SIDE, SIDE), Image.Resampling.LANCZOS)
    # Drawings stay exact. Photographs would take ten times the room that way.
    webp = _webp(image, lossless=True)
    if len(webp) > LOSSLESS_BYTES:
        webp = _webp(image, lossless=False)
    return PREFIX + base64.b64encode(webp).decode(), pixels


@lru_cache(maxsize=2 * MAX_STIMULI)
def checked_picture(uri: str) -> str:
    """Holds a picture from a design file to what `encode_picture` makes."""
    from PIL import Image

    advice = "add pictures in the editor, which converts them"
    if not re.fullmatch(f"{PREFIX}[A-Za-z0-9+/]+=*", uri):
        raise ValueError(f"this is not a WebP image in a data URI; {advice}")
    try:
        content = io.BytesIO(base64.b64decode(uri.removeprefix(PREFIX)))
        with Image.open(content, formats=["WEBP"]) as image:
            if max(image.size) <= SIDE:
                image.load()
                return uri
    except (OSError, ValueError, Image.DecompressionBombError) as error:
        raise ValueError(f"this picture is damaged; {advice}") from error
    raise ValueError(f"this picture is more than {SIDE} pixels wide or high; {advice}")


def _as_srgb(image: "Image") -> "Image":
    from PIL import ImageCms

    if image.mode.startswith("I;16"):  # `convert` would clip it to white
        image = image.convert("I").point(lambda value: value / 256)
    profile = image.info.get("icc_profile")
    if profile is None or image.mode not in ("RGB", "RGBA", "CMYK"):
        return image.convert("RGBA")
    try:
        converted = ImageCms.profileToProfile(
            image, io.BytesIO(profile), ImageCms.createProfile("sRGB"), outputMode="RGBA"
        )
    except ImageCms.PyCMSError as error:
        raise ValueError("the color profile is damaged") from error
    assert converted is not None
    return converted


def _webp(image: "Image", lossless: bool) -> bytes:
    content = io.BytesIO()
    image.save(content, "WEBP", lossless=lossless, quality=20 if lossless else 85, method=3)
    return content.getvalue()
