"""python -m benchmarks.timing [TRIALS]. Needs Linux, with Chromium, Xvfb, libXtst and npm.

Response-time error is the reported time minus the robot's, from first seeing the stimulus to
pressing. Duration error is how long the robot saw the stimulus, minus how long was asked for.

Each is given twice. "Delivery" is when a frame reached the virtual display, which has no refresh
and so passes on every delay in drawing. "Next refresh" is computed from that: when a 60 Hz monitor
in step with the browser would have shown the frame.

No software measurement sees a real keyboard's scanning and debouncing, the graphics card, or a
monitor's lag and scan-out. The means are therefore no claim of absolute accuracy.
"""

import os
import shutil
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from statistics import mean, stdev
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Page, sync_playwright

from app.settings import Settings
from app.startup import open_database
from benchmarks.markdown import print_table
from benchmarks.timing.contenders import EXPOSURE_MS, JSPSYCH, WARM_UP, Categorylab, JsPsych
from benchmarks.timing.monitor import Monitor, frame_time
from benchmarks.timing.robot import HEIGHT, WIDTH, Robot, virtual_display
from tests.server import Server

TRIALS = 56
LOADS = {"idle": 0, "CPU load": 2 * (os.cpu_count() or 1)}
SPIN = "import time\nend = time.time() + 600\nwhile time.time() < end: pass"

Errors = dict[tuple[str, str], list[float]]


@contextmanager
def busy_processes(count: int) -> Iterator[None]:
    processes = [subprocess.Popen([sys.executable, "-c", SPIN]) for _ in range(count)]
    try:
        yield
    finally:
        for process in processes:
            process.kill()
            process.wait()


def errors(contender: Categorylab | JsPsych, page: Page, robot: Robot, trials: int) -> Errors:
    first = frame_time(page)
    observations, reported = contender.measure(page, robot, trials)
    monitor = Monitor(first, frame_time(page))
    found: Errors = defaultdict(list)
    for delivered, rt_ms in list(zip(observations, reported, strict=True))[WARM_UP:]:
        for moment, seen in (("next refresh", monitor.shows(delivered)), ("delivery", delivered)):
            found["response time", moment].append(rt_ms - 1000 * (seen.press - seen.onset))
            found["duration", moment].append(1000 * (seen.offset - seen.onset) - EXPOSURE_MS)
    return found


def rows(
    ours: Categorylab, theirs: JsPsych, browser: Browser, robot: Robot, trials: int
) -> Iterator[list[str]]:
    for load, count in LOADS.items():
        found = {ours: defaultdict(list), theirs: defaultdict(list)}
        with busy_processes(count):
            # In this order, a drift in the machine's speed falls on both alike.
            for contender in (ours, theirs, theirs, ours):
                with browser.new_page(no_viewport=True) as page:
                    for measure, values in errors(contender, page, robot, trials // 2).items():
                        found[contender][measure] += values
        for measure in found[ours]:
            both = [found[contender][measure] for contender in (ours, theirs)]
            cells = [f"{mean(values):+.1f} ± {stdev(values):.1f}" for values in both]
            ratio = f"{stdev(both[0]) / stdev(both[1]):.2f}" if stdev(both[1]) > 0.01 else "–"
            yield [load, *measure, *cells, ratio]


def main(trials: int = TRIALS) -> None:
    with (
        TemporaryDirectory() as scratch,
        closing(open_database(Settings(Path(scratch, "data")))) as database,
        Server(database.settings.data_dir) as server,
        virtual_display(Path(scratch)) as display,
        sync_playwright() as playwright,
        playwright.chromium.launch(
            executable_path=shutil.which("chromium"),
            headless=False,
            args=["--window-position=0,0", f"--window-size={WIDTH},{HEIGHT}"],
            env=os.environ | {"DISPLAY": display.name},
        ) as browser,
    ):
        ours, theirs = Categorylab(database, server.url), JsPsych(Path(scratch))
        theirs.install()
        # Two visits each, of whole rounds of the four stimuli.
        robot, trials = Robot(display), max(trials // 8, 1) * 8
        print_table(
            f"Mean ± SD of {trials} trials of {EXPOSURE_MS} ms each, beside {JSPSYCH[0]}.",
            ["Machine", "Error in", "Seen at", "Ours (ms)", "jsPsych (ms)", "Ratio of SDs"],
            rows(ours, theirs, browser, robot, trials),
            labels=3,
        )
        print(f"The robot saw every change within {robot.longest_blink_ms:.1f} ms.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
