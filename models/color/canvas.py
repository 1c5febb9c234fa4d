"""The hue-by-value grid as an SVG picture to draw on. Text that is added stays text."""

import unicodedata
from xml.etree.ElementTree import Element, SubElement, tostring

from .chart import HUES, ROWS
from .terms import tidy_term

CELL = 20
LEFT, TOP, GAP = 36, 36, 8  # the gap sets the grays apart
WIDTH = LEFT + GAP + (HUES + 1) * CELL + 4
BOTTOM = TOP + len(ROWS) * CELL
INK, MUTED, FAINT = "#1b2430", "#566070", "#b9c1cc"
FAMILIES = ("R", "YR", "Y", "GY", "G", "BG", "B", "PB", "P", "RP")


def corner(row: int, column: int) -> tuple[int, int]:
    return LEFT + column * CELL + GAP * (column > 0), TOP + row * CELL


def center(row: int, column: int) -> tuple[float, float]:
    x, y = corner(row, column)
    return x + CELL / 2, y + CELL / 2


def text_width(text: str, size: float) -> float:
    """A generous estimate, since the font is the reader's."""
    return size * sum(1 if unicodedata.east_asian_width(c) in "WF" else 0.58 for c in text)


class Svg(str):
    """Text that a notebook draws."""

    def _repr_html_(self) -> str:
        return f'<div style="max-width: 60rem">{self}</div>'


class Canvas:
    def __init__(self, description: str) -> None:
        self.root = Element("svg", xmlns="http://www.w3.org/2000/svg", role="img")
        self.root.attrib |= {"aria-label": tidy_term(description), "font-size": "11"}
        self.root.set("font-family", "system-ui, sans-serif")
        self.add("rect", width="100%", height="100%", fill="#fff")
        self._cursor = (float(LEFT), BOTTOM - 4.0)  # of the legend
        self._height = BOTTOM + 4.0

    def add(self, tag: str, text: str | None = None, **attributes: str | float) -> Element:
        written = {
            name.replace("_", "-"): value if isinstance(value, str) else f"{value:.4g}"
            for name, value in attributes.items()
        }
        element = SubElement(self.root, tag, written)
        element.text = text and tidy_term(text)
        return element

    def square(self, place: tuple[int, int], side: float, **attributes: str | float) -> Element:
        x, y = center(*place)
        return self.add(
            "rect", None, x=x - side / 2, y=y - side / 2, width=side, height=side, **attributes
        )

    def axes(self, size: float = 11) -> None:
        style: dict[str, str | float] = {"fill": MUTED, "text_anchor": "middle", "font_size": size}
        for index, family in enumerate(FAMILIES):
            x = corner(0, 4 * index + 3)[0]
            self.add("text", f"{family} {4 * index + 1}–{4 * index + 4}", x=x, y=TOP + 13, **style)
        for row, letter in enumerate(ROWS):
            self.add("text", letter, x=LEFT - 9, y=center(row, 0)[1] + size / 3, **style)
        self.add("text", "Munsell hue and column", x=corner(0, 21)[0], y=TOP - 6, **style)
        turned = f"translate(12 {(TOP + BOTTOM) / 2}) rotate(-90)"
        self.add("text", "Row, dark to light", transform=turned, **style)

    def panels(self, **style: str | float) -> None:
        """A rectangle around the grays, and one around the hues."""
        for place, across, down in (((0, 0), 1, len(ROWS)), ((1, 1), HUES, len(ROWS) - 2)):
            x, y = corner(*place)
            self.add("rect", None, x=x, y=y, width=across * CELL, height=down * CELL, **style)

    def legend_line(self) -> None:
        self._cursor = (LEFT, self._cursor[1] + 21)

    def legend_entry(self, text: str) -> tuple[float, float]:
        """Writes the text, and returns the center of the place left for its symbol."""
        width = 20 + text_width(text, 12) + 12
        if self._cursor[0] + width > WIDTH:
            self.legend_line()
        x, y = self._cursor
        self.add("text", text, x=x + 20, y=y + 4, fill=INK, font_size=12)
        self._cursor, self._height = (x + width, y), y + 12
        return x + 7, y

    def svg(self) -> str:
        self.root.set("viewBox", f"0 16 {WIDTH} {self._height - 16:g}")
        return Svg(tostring(self.root, encoding="unicode"))
