import json
import subprocess
import sys

import numpy as np
import pytest
from markupsafe import Markup

from app.charts.chart import band, chart
from app.charts.script import VERSION
from app.charts.table import number
from app.settings import ROOT


def test_a_chart_is_strict_json_in_which_only_markup_keeps_its_tags():
    trace = {"y": np.array([0.5, np.nan]), "name": "<b>x</b>", "hovertemplate": Markup("<br>")}
    spec = json.loads(json.dumps(chart([trace], x="a & b"), allow_nan=False))
    assert spec["data"] == [
        {"y": [0.5, None], "name": "&lt;b&gt;x&lt;/b&gt;", "hovertemplate": "<br>"}
    ]
    assert spec["layout"]["xaxis"]["title"]["text"] == "a &amp; b"


def test_a_band_skips_the_points_that_have_no_interval():
    outline = band([1, 2, 3], [0, np.nan, 1], [4, np.nan, 5], "#000000")
    assert (outline["x"], outline["y"]) == ([1, 3, 3, 1], [0, 1, 5, 4])


@pytest.mark.parametrize(
    ("value", "text"),
    [(1.266, "1.27"), (-814.688, "−814.7"), (0.0031, "0.0031"), (-1e-12, "0.00"), (np.nan, "")],
)
def test_numbers_keep_their_meaning_at_any_size(value, text):
    assert number(value) == text


def test_plotly_is_served_to_researchers_only_and_for_good(client, researcher):
    url = f"/admin/plotly-{VERSION}.js"
    assert client.get(url).status_code == 302
    with researcher.get(url) as script:
        assert script.text.startswith("/**\n* plotly.js")
        assert "immutable" in script.headers["Cache-Control"]


def test_a_report_needs_no_flask_database_or_plotly_module():
    code = "import sys, app.dashboard.report; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).split()
    assert not {"flask", "sqlalchemy", "plotly"} & set(loaded)
