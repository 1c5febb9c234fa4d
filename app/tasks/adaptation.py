"""Trials that adapt to the participant. The plan holds every way that they can go.

So the browser follows it offline (`static/runner/tasks/learning-adaptation.js`), and only says
which track each trial came from.
"""

from collections.abc import Callable
from operator import add

from app.design.document import Document


class Adaptation(Document):
    """Each trial comes from the track with the lowest penalty so far, or the first such track.

    Penalties are whole numbers, so that every computer takes the same way.
    """

    first: int
    """The number of the first trial that adapts."""
    slots: tuple[int, ...]
    """For that trial and each one after it, the place on a track that it shows."""
    tracks: tuple[tuple[str, ...], ...]
    start: tuple[int, ...]
    """Each track's penalty before any response."""
    penalties: dict[str, dict[str, tuple[int, ...]]]
    """What a response adds to each track's penalty, by stimulus and key."""

    def stimulus(self, trial: int, track: int) -> str | None:
        if 0 <= trial - self.first < len(self.slots) and 0 <= track < len(self.tracks):
            return self.tracks[track][self.slots[trial - self.first]]
        return None

    def follow(self, press: Callable[[int, str], str | None]) -> dict[int, int]:
        """The track of each trial, for someone who gives `press(trial, stimulus)`."""
        totals, taken = self.start, {}
        for trial, slot in enumerate(self.slots, self.first):
            track = taken[trial] = totals.index(min(totals))
            stimulus = self.tracks[track][slot]
            if key := press(trial, stimulus):
                totals = tuple(map(add, totals, self.penalties[stimulus][key]))
        return taken
