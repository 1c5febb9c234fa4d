"""A color-naming procedure, in the sentences of a methods section."""

from app.color import screen
from app.stimuli.colors import SURROUND
from app.tasks.naming import ColorNaming
from models.color.chart import chart


def describe_naming(procedure: ColorNaming) -> str:
    fewest, more = divmod(len(chart()), procedure.shares)
    share = f"{fewest} or {fewest + 1}" if more else str(fewest)
    choosing = f"choosing among the terms {', '.join(procedure.terms)}"
    sentences = [
        "The stimuli were the 330 chips of the Berlin-Kay grid (40 Munsell hues at 8 values, and "
        "10 grays), each at the highest even chroma up to 16 within sRGB, shown on neutral gray "
        f"({SURROUND}) on the participant's own, uncalibrated screen.",
        "Participants were asked to switch off night mode.",
    ]
    if procedure.screen:
        sentences.append(
            f"Color vision was screened with {len(screen.PLATES)} dot plates, each hiding a ring "
            f"with a gap; more than {screen.ERRORS_ALLOWED} error counted as a failure."
        )
    sentences.append(
        f"Each participant named {share} chips, spread evenly over the chart, one at a time in "
        f"random order, {choosing if procedure.terms else 'typing a term of their own'}."
    )
    asked = ["picked its best example"] * procedure.best_examples
    asked += ["marked every chip that it could name"] * procedure.extents
    if asked:
        own = f"each of their most used terms (at most {procedure.own_terms})"
        sentences.append(
            f"Then, for {'each term in random order' if procedure.terms else own}, they saw the "
            f"whole chart and {' and '.join(asked)}."
        )
    return " ".join(sentences)
