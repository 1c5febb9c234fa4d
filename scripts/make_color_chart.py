"""Write models/color/chart.csv: the Berlin-Kay grid in colors that an sRGB screen can show."""

from pathlib import Path

from coloraide.everything import ColorAll

VALUES = dict(zip("ABCDEFGHIJ", (9.5, 9, 8, 7, 6, 5, 4, 3, 2, 1.5), strict=True))
FAMILIES = ("R", "YR", "Y", "GY", "G", "BG", "B", "PB", "P", "RP")
HUES = [f"{step:g}{family}" for family in FAMILIES for step in (2.5, 5, 7.5, 10)]


def strongest(hue: str, value: float) -> str:
    """The Munsell notation of the highest even chroma, up to 16, that needs no clipping."""
    candidates = (f"{hue} {value:g}/{chroma}" for chroma in range(16, 0, -2))
    return next(munsell for munsell in candidates if ColorAll(munsell).in_gamut("srgb"))


def chart_table() -> str:
    lines = ["row,column,munsell,color"]
    for row, value in VALUES.items():
        hues = [] if row in "AJ" else HUES
        for column, munsell in enumerate([f"N {value:g}/", *(strongest(h, value) for h in hues)]):
            color = ColorAll(munsell).convert("srgb").to_string(hex=True)
            lines.append(f"{row},{column},{munsell},{color}")
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    target = Path(__file__).parent.parent / "models" / "color" / "chart.csv"
    target.write_text(chart_table(), encoding="ascii", newline="\n")
