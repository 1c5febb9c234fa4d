import warnings

import numpy as np
import pytest

from app.settings import ROOT
from models.color.chart import chart, chips_by_label
from models.color.spaces import SPACES, css_to_xyz, illuminant_c_lab_to_xyz
from models.errors import InputError
from scripts.make_color_chart import chart_table

with warnings.catch_warnings(action="ignore"):  # It misses Matplotlib.
    import colour

OBSERVER = colour.CCS_ILLUMINANTS["CIE 1931 2 Degree Standard Observer"]


def linear_rgb(munsell):
    """By colour-science, which shares no code with the library that made the chart."""
    xyz = colour.xyY_to_XYZ(colour.munsell_colour_to_xyY(munsell))
    return colour.XYZ_to_sRGB(xyz, OBSERVER["C"], "Bradford", apply_cctf_encoding=False)


def test_the_table_is_what_the_script_writes():
    assert (ROOT / "models/color/chart.csv").read_text() == chart_table()


def test_the_chart_has_40_hues_at_8_values_and_10_grays_all_different():
    hues = {f"{row}{column}" for row in "BCDEFGHI" for column in range(1, 41)}
    assert set(chips_by_label()) == hues | {f"{row}0" for row in "ABCDEFGHIJ"}
    assert len({chip.color for chip in chart()}) == 330


def test_each_chip_is_its_munsell_color_at_the_highest_chroma_that_fits():
    for chip in (chip for chip in chart() if chip.column):
        shown = colour.cctf_decoding(np.array(list(bytes.fromhex(chip.color[1:]))) / 255)
        assert linear_rgb(chip.munsell) == pytest.approx(shown, abs=0.006), chip
        hue_and_value, chroma = chip.munsell.split("/")
        if int(chroma) < 16:
            try:
                stronger = linear_rgb(f"{hue_and_value}/{int(chroma) + 2}")
            except ValueError:  # beyond the renotation data
                continue
            assert stronger.min() < 0.001 or stronger.max() > 0.999, chip


def test_the_four_spaces_agree_with_another_library():
    xyz = css_to_xyz(chip.color for chip in chart())
    viewing = {"XYZ_w": colour.xy_to_XYZ(OBSERVER["D65"]), "L_A": 64 / np.pi / 5, "Y_b": 20}
    expected = {
        "xyz": 100 * colour.sRGB_to_XYZ([colour.notation.HEX_to_RGB(c.color) for c in chart()]),
        "cielab": colour.XYZ_to_Lab(xyz),
        "oklab": 100 * colour.XYZ_to_Oklab(xyz),
        "cam16-ucs": colour.XYZ_to_CAM16UCS(xyz, **viewing),
    }
    for name, space in SPACES.items():
        assert space.from_xyz(xyz) == pytest.approx(expected[name], abs=0.05), name


def test_a_gray_under_illuminant_c_stays_gray():
    adapted = illuminant_c_lab_to_xyz(np.array([[50.0, 0, 0]]))
    assert SPACES["cielab"].from_xyz(adapted)[0] == pytest.approx([50, 0, 0], abs=1e-6)


@pytest.mark.parametrize("space", SPACES.values(), ids=SPACES)
def test_every_chip_is_a_surface_color_and_points_far_outside_are_not(space):
    points = space.from_xyz(css_to_xyz(chip.color for chip in chart()))
    assert all(map(space.is_surface_color, points))
    far = 3 * np.abs(points).max(axis=0) * np.vstack([np.eye(3), -np.eye(3)]) + points.mean(axis=0)
    assert not any(map(space.is_surface_color, far))


def test_a_color_that_is_none_is_refused():
    with pytest.raises(InputError, match=r"'blurple' is not a valid color\. Write a color as"):
        css_to_xyz(["blurple"])
