import base64
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageCms
from pydantic import ValidationError

from app.stimuli import images
from app.stimuli.images import Images
from app.stimuli.pictures import PREFIX, checked_picture, encode_picture
from models.errors import InputError
from tests.pictures import decoded, image_file

RED = encode_picture("red.png", image_file())[0]


def converted(content):
    return decoded(encode_picture("a.png", content)[0])


def family(picture=RED, names=("a", "b"), points=([0], [1]), axes=("x",)):
    rows = zip(names, points, strict=True)
    placed = [{"name": name, "coordinates": point, "picture": picture} for name, point in rows]
    return Images(axes=axes, images=placed)


@pytest.mark.parametrize(
    ("file", "pixel"),
    [
        (image_file((10, 200, 30)), (10, 200, 30, 255)),
        (image_file((10, 200, 30, 128), mode="RGBA"), (10, 200, 30, 128)),
        (image_file((10, 200, 30), format="GIF"), (10, 200, 30, 255)),
        (image_file((0, 255, 255, 0), format="TIFF", mode="CMYK"), (255, 0, 0, 255)),
        (image_file(128 * 256, mode="I;16"), (128, 128, 128, 255)),
    ],
    ids=["png", "transparent", "gif", "cmyk", "16-bit"],
)
def test_colors_are_kept_exactly(file, pixel):
    assert converted(file).convert("RGBA").getpixel((5, 5)) == pixel


def test_a_photo_is_turned_upright_made_small_and_loses_its_metadata():
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x013B: "<script>a name</script>"})
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    photo = image_file(size=(2400, 1200), format="JPEG", exif=exif, icc_profile=profile)
    uri, pixels = encode_picture("a.jpg", photo)
    assert (decoded(uri).size, pixels) == ((300, 600), 2400)
    assert b"a name" not in base64.b64decode(uri.removeprefix(PREFIX))
    assert checked_picture(uri) == uri


@pytest.mark.parametrize(
    "content", [b"", b'<svg onload="alert(1)"/>', image_file()[:60]], ids=["empty", "svg", "cut"]
)
def test_what_is_no_image_is_refused_by_name(content):
    with pytest.raises(InputError, match=r"a\.png is damaged, or is not a PNG"):
        converted(content)


@pytest.mark.parametrize("side", [8100, 10_000, 14_000])
def test_a_huge_image_is_refused_before_it_is_decoded(side):
    header = io.BytesIO(image_file(format="BMP"))
    header.seek(18)
    header.write(2 * side.to_bytes(4, "little"))
    with pytest.raises(InputError, match="more than 64 megapixels"):
        converted(header.getvalue())


@given(st.sampled_from(["PNG", "JPEG", "GIF", "WEBP", "BMP"]), st.integers(0, 120), st.binary())
def test_a_damaged_file_is_converted_or_refused(format, place, noise):
    file = image_file(format=format)
    try:
        uri, _ = encode_picture("a", file[:place] + noise + file[place + len(noise) :])
    except InputError:
        return
    assert checked_picture(uri)


@pytest.mark.parametrize(
    "picture",
    [
        "https://example.org/a.webp",
        "data:image/svg+xml;base64,PHN2Zy8+",
        RED + '" onload="alert(1)',
        RED[:-12],
        PREFIX + base64.b64encode(b"<svg onload='alert(1)'/>").decode(),
        PREFIX + base64.b64encode(image_file(size=(601, 1), format="WEBP")).decode(),
    ],
    ids=["link", "svg", "attribute", "cut", "disguised", "large"],
)
def test_a_design_holds_only_small_sound_webp_pictures(picture):
    with pytest.raises(ValidationError, match="add pictures in the editor"):
        family(picture)


def test_a_name_never_enters_the_drawing():
    drawn = family(names=('"><script>', "b"))
    assert drawn.draw(drawn.members[0]) == drawn.draw(drawn.members[1])


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"names": ("Cat", "cat")}, "the name 'cat' appears more than once"),
        ({"points": ([0], [1, 2])}, "images.1.coordinates: give a number for each of x"),
        ({"points": ([1], [1])}, "all images have the same value of x"),
        ({"axes": ("a,b",)}, "letters, digits and underscores"),
    ],
)
def test_mistakes_are_named(changes, message):
    with pytest.raises(ValidationError, match=message):
        family(**changes)


def test_the_pictures_together_have_a_limit(monkeypatch):
    monkeypatch.setattr(images, "MAX_PICTURE_MEGABYTES", 1.5 * len(RED) / 1e6)
    with pytest.raises(ValidationError, match="the limit is"):
        family()
