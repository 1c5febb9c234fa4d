"""Colors that color-blind readers can tell apart."""

INK = "#1b2430"
MUTED = "#566070"
FAINT = "#b9c1cc"

# After Okabe and Ito, with their yellow darkened so that it shows on white.
COLORS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#8c7d00", "#555555")

SEQUENTIAL = [[0, "#f7fafd"], [0.35, "#bcd9ee"], [0.7, "#4c9ad6"], [1, "#0b3c63"]]


def color(index: int) -> str:
    return COLORS[index % len(COLORS)]


def translucent(hex_color: str, opacity: float) -> str:
    red, green, blue = bytes.fromhex(hex_color[1:])
    return f"rgba({red},{green},{blue},{opacity})"
