"""What can be fitted. The limits lie well above real studies, and refusal precedes any work."""

import numpy as np

from .counts import Counts
from .errors import InputError

MOST_PARTICIPANTS = 100_000  # in a condition
MOST_STIMULI = 5_000
MOST_DIMENSIONS = 20
MOST_CATEGORIES = 20
MOST_PARAMETERS = 60
MOST_SIMILARITIES = 500_000_000  # participants x stimuli x trained stimuli
MOST_GAPS = 20_000_000  # dimensions x stimuli x trained stimuli, which are held in memory
RANGES = (1e-30, 1e30)  # of the coordinates on a dimension that varies


def check_counts(counts: Counts) -> None:
    people, stimuli, categories = counts.responses.shape
    dimensions = len(counts.dimensions)
    if categories < 2 or dimensions < 1 or stimuli < 1:
        raise InputError("A model needs at least two categories, one dimension and one stimulus.")
    shapes = {"coordinates": (stimuli, dimensions), "exemplars": (stimuli, len(counts.categories))}
    for name, shape in shapes.items():
        if getattr(counts, name).shape not in ((1, *shape), (people, *shape)):
            raise InputError(f"The {name} must have shape {(1, *shape)} or {(people, *shape)}.")

    trained = max(int(counts.exemplars.any(axis=(0, 2)).sum()), 1)
    for what, size, most in (
        ("participants in a condition", people, MOST_PARTICIPANTS),
        ("stimuli", stimuli, MOST_STIMULI),
        ("dimensions", dimensions, MOST_DIMENSIONS),
        ("categories", categories, MOST_CATEGORIES),
        ("dimensions × stimuli × trained stimuli", dimensions * stimuli * trained, MOST_GAPS),
        ("participants × stimuli × trained stimuli", people * stimuli * trained, MOST_SIMILARITIES),
    ):
        check_size(what, size, most)

    if not np.isfinite(counts.coordinates).all():
        raise InputError("Every coordinate must be a finite number.")
    for name in ("responses", "exemplars"):
        array = getattr(counts, name)
        if not (np.isfinite(array) & (array >= 0)).all():
            raise InputError(f"Every count of {name} must be a number that is 0 or more.")
    for name, half in zip(counts.dimensions, np.ptp(counts.coordinates / 2, (0, 1)), strict=True):
        if half and not RANGES[0] / 2 < half < RANGES[1] / 2:
            raise InputError(f"Rescale {name}: its range must be {RANGES[0]:g} to {RANGES[1]:g}.")


def check_size(what: str, size: float, most: float) -> None:
    if size > most:
        raise InputError(f"Too large to fit: {size:,.0f} {what}, and the limit is {most:,.0f}.")
