"""Image files, as a researcher would bring them."""

import base64
import io

from PIL import Image


def image_file(color="red", size=(40, 40), format="PNG", mode="RGB", **options):
    content = io.BytesIO()
    Image.new(mode, size, color).save(content, format, **options)
    return content.getvalue()


def decoded(text):
    """The picture in a data URI, which may stand inside an SVG."""
    encoded = text.partition("base64,")[2].partition('"')[0]
    return Image.open(io.BytesIO(base64.b64decode(encoded)))
