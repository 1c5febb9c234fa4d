"""When a monitor would show what the virtual display takes at once: at its next refresh."""

import math
from dataclasses import dataclass, replace

from playwright.sync_api import Page

from benchmarks.timing.robot import Observation

NOMINAL_SECONDS = 1 / 60


def frame_time(page: Page) -> float:
    """The start of one of the browser's frames, on the system's clock, which the robot reads."""
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable")
    metrics = {m["name"]: m["value"] for m in session.send("Performance.getMetrics")["metrics"]}
    session.detach()
    since_start_ms = page.evaluate("new Promise(requestAnimationFrame)")
    return metrics["NavigationStart"] + since_start_ms / 1000


@dataclass(frozen=True)
class Monitor:
    """Refreshes in step with the browser's frames, given one before the trials and one after."""

    first: float
    last: float

    def shows(self, seen: Observation) -> Observation:
        return replace(seen, onset=self._refresh(seen.onset), offset=self._refresh(seen.offset))

    def _refresh(self, time: float) -> float:
        span = self.last - self.first
        interval = span / round(span / NOMINAL_SECONDS)
        return self.first + interval * math.ceil((time - self.first) / interval)
