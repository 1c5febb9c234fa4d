"""Pictures of the chart, as SVG: people's names, a model's names, and one term's membership."""

from collections import Counter
from xml.etree.ElementTree import SubElement

import numpy as np

from ..counts import Floats, Integers
from .canvas import CELL, FAINT, INK, MUTED, Canvas, center, corner, text_width
from .naming import Mask, Naming
from .regions import favorites
from .terms import tidy_term

Place = tuple[int, int]  # row and column
MOST_IN_LEGEND = 30
LONGEST_LABEL = 24


def draw_answers(naming: Naming) -> str:
    """Each chip in the color of its most frequent name, the larger the more people agree."""
    canvas = Canvas(f"{naming.title}: the most frequent name of each chip")
    chosen = np.where(naming.named, naming.counts.argmax(axis=1), -1)
    picks = naming.tally(naming.best_examples)
    best = {int(c) for term in set(chosen.tolist()) - {-1} for c in favorites(picks[:, term])}
    tips = [_answers_of(naming, chip) for chip in range(len(chosen))]
    _draw_regions(canvas, naming, chosen, 0.9 * naming.shares.max(axis=1), tips, best)
    for chip in sorted(best):
        _dot(canvas, *center(*naming.chips.places[chip]))
    canvas.legend_line()
    if best:
        _dot(canvas, *canvas.legend_entry("best example"))
    for share in (1, 0.5) * bool((naming.shares.max(axis=1)[naming.named] < 1).any()):
        _swatch(canvas, f"{share:.0%} agree", MUTED, 14 * share)
    if not naming.named.all():
        _slash(canvas, *canvas.legend_entry("named by nobody"))
    return canvas.svg()


def draw_names(naming: Naming, chosen: Integers, nameless: Mask) -> str:
    """Each chip in the color of a model's name for it, crossed where people chose another."""
    canvas = Canvas(f"{naming.title}: a model’s name for each chip")
    wrong = np.flatnonzero(naming.named & ~naming.leading[np.arange(len(chosen)), chosen])
    tips = [
        f"{naming.terms[term]}{' (if forced)' * forced}; people: {_answers_of(naming, chip)}"
        for chip, (term, forced) in enumerate(zip(chosen, nameless.tolist(), strict=True))
    ]
    _draw_regions(canvas, naming, chosen, np.where(nameless, 0.0, 1.0), tips, set(wrong.tolist()))
    for chip in wrong:
        _cross(canvas, *center(*naming.chips.places[chip]))
    canvas.legend_line()
    _cross(canvas, *canvas.legend_entry("people mostly chose another name"))
    if nameless.any():
        _swatch(canvas, "pale: no name unless forced", "#c6c9cf")
    return canvas.svg()


def draw_membership(naming: Naming, term: str, membership: Floats) -> str:
    """The chips in their own colors, with area in proportion to membership."""
    canvas, chips = Canvas(f"How well each chip belongs to {term}"), naming.chips
    canvas.axes(size=15)
    canvas.panels(fill="#bcbcbc")
    for chip in chips.on_grid[membership[chips.on_grid] >= 0.01]:
        side = round(CELL * float(np.sqrt(membership[chip])), 1)
        square = canvas.square(chips.places[chip], side, fill=chips.colors[chip])
        SubElement(square, "title").text = f"{chips.labels[chip]}: {membership[chip]:.2f}"
    return canvas.svg()


def _draw_regions(
    canvas: Canvas,
    naming: Naming,
    chosen: Integers,
    sizes: Floats,
    tips: list[str],
    marked: set[int],
) -> None:
    """`chosen` is -1 for a chip without a name. Labels keep clear of the `marked` chips."""
    chips, colors = naming.chips, naming.term_colors
    canvas.axes()
    terms = {chips.places[chip]: int(chosen[chip]) for chip in chips.on_grid}
    for chip in chips.on_grid:
        place, term = chips.places[chip], chosen[chip]
        fill, side = colors[term] if term >= 0 else "#fff", round(CELL * float(sizes[chip]), 1)
        whole = term < 0 or side == CELL
        square = canvas.square(place, CELL, fill=fill, shape_rendering="crispEdges")
        SubElement(square, "title").text = tidy_term(f"{chips.labels[chip]}: {tips[chip]}")
        if not whole:
            square.set("fill-opacity", ".35")
        if side and not whole:
            canvas.square(place, side, fill=fill, stroke="#0002", pointer_events="none")
        if term < 0:
            _slash(canvas, *center(*place))
    canvas.add(
        "path",
        d=_borders(terms),
        fill="none",
        stroke="#fff",
        stroke_width=2,
        stroke_linecap="square",
    )
    canvas.panels(fill="none", stroke=FAINT)
    largest = [term for term, _ in Counter(terms.values()).most_common() if term >= 0]
    taken = {chips.places[chip] for chip in marked}
    for term in largest[:MOST_IN_LEGEND]:
        _label(canvas, _short(naming.terms[term]), {p for p in terms if terms[p] == term}, taken)
    canvas.legend_line()
    for term in sorted(largest[:MOST_IN_LEGEND]):
        _swatch(canvas, _short(naming.terms[term]), colors[term])
    if len(largest) > MOST_IN_LEGEND:
        canvas.legend_entry(f"and {len(largest) - MOST_IN_LEGEND} more")


def _borders(terms: dict[Place, int]) -> str:
    lines = []
    for (row, column), term in terms.items():
        x, y = corner(row, column)
        if column and terms.get((row, column + 1), term) != term:
            lines.append(f"M{x + CELL} {y}v{CELL}")
        if terms.get((row + 1, column), term) != term:
            lines.append(f"M{x} {y + CELL}h{CELL}")
    return "".join(lines)


def _label(canvas: Canvas, text: str, region: set[Place], taken: set[Place]) -> None:
    """Writes a term where its region has room, so that color is not the only key."""
    span = int(text_width(text, 12) / CELL + 0.9)
    free = {place for place in region - taken if place[1]}
    starts = [(r, c) for r, c in sorted(free) if all((r, c + i) in free for i in range(span))]
    if starts:
        cells = np.array(list(region))
        row, column = min(
            starts, key=lambda p: np.hypot(*(cells - (p[0], p[1] + (span - 1) / 2)).T).sum()
        )
        x, y = corner(row, column)
        canvas.add(
            "text", text, x=x + span * CELL / 2, y=y + 14, text_anchor="middle", font_size=12,
            font_weight=600, fill=INK, stroke="#fff", stroke_width=3, stroke_linejoin="round",
            paint_order="stroke", pointer_events="none",
        )  # fmt: skip


def _answers_of(naming: Naming, chip: int) -> str:
    counts = naming.counts[chip]
    given = sorted(np.flatnonzero(counts), key=lambda term: -counts[term])
    most = ", ".join(f"{_short(naming.terms[term])} {counts[term]:.0f}" for term in given[:3])
    return f"{most} of {counts.sum():.0f}" if given else "no answer"


def _short(term: str) -> str:
    return term if len(term) <= LONGEST_LABEL else term[: LONGEST_LABEL - 1] + "…"


def _swatch(canvas: Canvas, text: str, color: str, side: float = 14) -> None:
    x, y = canvas.legend_entry(text)
    canvas.add(
        "rect",
        x=x - side / 2,
        y=y - side / 2,
        width=side,
        height=side,
        fill=color,
        stroke=FAINT,
        stroke_width=0.5,
    )


def _slash(canvas: Canvas, x: float, y: float) -> None:
    canvas.add("path", d=f"M{x - 4:g} {y + 4:g}l8-8", stroke=FAINT, pointer_events="none")


def _dot(canvas: Canvas, x: float, y: float) -> None:
    canvas.add(
        "circle", cx=x, cy=y, r=4, fill="#fff", stroke=INK, stroke_width=1.5, pointer_events="none"
    )


def _cross(canvas: Canvas, x: float, y: float) -> None:
    for color, width in (("#fff", 4), (INK, 1.6)):
        path = f"M{x - 3.5:g} {y - 3.5:g}l7 7m0-7l-7 7"
        canvas.add(
            "path",
            d=path,
            stroke=color,
            stroke_width=width,
            stroke_linecap="round",
            pointer_events="none",
        )
