"""The whole analysis as one HTML file that needs no server and no network."""

from collections.abc import Sequence
from datetime import UTC, datetime

from app.charts.script import SCRIPT
from app.dashboard.findings import Findings, describe
from app.dashboard.rendering import render
from app.settings import ROOT
from models.analysis import Analysis

STYLES = ("admin/admin.css", "charts/figures.css", "dashboard/dashboard.css")


def write_report(
    analysis: Analysis,
    title: str,
    statement: str = "",
    notes: Sequence[str] = (),
    measured: bool = False,
) -> str:
    """`statement` says whom the analysis counts."""
    return render_report(describe(analysis, measured), title, statement, notes)


def render_report(
    findings: Findings,
    title: str,
    statement: str = "",
    notes: Sequence[str] = (),
    gallery: str = "",
    methods: str = "",
) -> str:
    static = ROOT / "static"
    report = render(
        "report.html",
        findings=findings,
        title=title,
        statement=statement,
        notes=notes,
        gallery=gallery,
        methods=methods,
        date=datetime.now(UTC).date(),
        styles=[(static / name).read_text("utf-8") for name in STYLES],
        plotly=SCRIPT.read_text("utf-8"),
        script=(static / "charts/figures.js").read_text("utf-8"),
    )
    return str(report)
