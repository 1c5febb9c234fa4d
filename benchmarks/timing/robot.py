"""A photodiode and a finger, in software, outside the browser and on a clock of their own.

The browser draws on a virtual X display. The robot reads that display's memory, and presses keys
through the X server as a keyboard's driver would.
"""

import ctypes
import os
import struct
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from random import Random

import numpy as np

WIDTH, HEIGHT = 1000, 800
POLL_SECONDS = 0.00025
PATIENCE_SECONDS = 20
DARK = 160
RESPONSE_SECONDS = (0.25, 0.4)


@dataclass(frozen=True)
class Display:
    name: str
    memory: Path


@dataclass(frozen=True)
class Observation:
    """In seconds on the system's monotonic clock."""

    onset: float
    offset: float
    press: float


@contextmanager
def virtual_display(folder: Path) -> Iterator[Display]:
    screen = ["-screen", "0", f"{WIDTH}x{HEIGHT}x24", "-fbdir", str(folder), "-nocursor"]
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", *screen]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            number = server.stdout.readline().strip()
            with unhindered(server.pid):
                yield Display(f":{number}", folder / "Xvfb_screen0")
        finally:
            server.terminate()


@contextmanager
def unhindered(process: int = 0) -> Iterator[None]:
    """Real-time priority, where allowed, for what stands in for hardware: load must not slow it."""
    with suppress(PermissionError):
        os.sched_setscheduler(process, os.SCHED_FIFO, os.sched_param(10))
    try:
        yield
    finally:
        os.sched_setscheduler(process, os.SCHED_OTHER, os.sched_param(0))


class Robot:
    def __init__(self, display: Display) -> None:
        # An XWD file: a header, a color table, then the pixels.
        header = struct.unpack(">25I", display.memory.read_bytes()[:100])
        start = header[0] + 12 * header[19]
        self.pixels = np.memmap(display.memory, np.uint8, "r", start, (HEIGHT, WIDTH, 4))
        self.x11, self.xtest = ctypes.CDLL("libX11.so.6"), ctypes.CDLL("libXtst.so.6")
        self.x11.XOpenDisplay.restype = ctypes.c_void_p
        self.connection = ctypes.c_void_p(self.x11.XOpenDisplay(display.name.encode()))
        self.random = Random(1)
        # How late any one look came: the robot's own share of the error.
        self.longest_blink_ms = 0.0

    def watch(self, x: int, rows: slice) -> None:
        """Aims the photodiode at a column of pixels that only the stimulus crosses."""
        self.column = np.asarray(self.pixels[rows, x, 1])

    def press(self, key: str) -> float:
        code = self.x11.XKeysymToKeycode(self.connection, ctypes.c_ulong(ord(key))) & 0xFF
        for down in (True, False):
            self.xtest.XTestFakeKeyEvent(self.connection, code, down, ctypes.c_ulong(0))
        pressed = time.monotonic()
        self.x11.XFlush(self.connection)
        return pressed

    def respond(self, trials: int) -> list[Observation]:
        """Starts a block with the space bar, and answers its trials."""
        with unhindered():
            self.press(" ")
            self._wait(dark=False)
            return [self._trial() for _ in range(trials)]

    def _trial(self) -> Observation:
        onset = self._wait(dark=True)
        offset = self._wait(dark=False)
        time.sleep(max(onset + self.random.uniform(*RESPONSE_SECONDS) - time.monotonic(), 0))
        return Observation(onset, offset, self.press("f"))

    def _wait(self, dark: bool) -> float:
        start = now = time.monotonic()
        while (self.column.min() < DARK) != dark:
            if now - start > PATIENCE_SECONDS:
                raise TimeoutError("The robot saw no change on the display.")
            time.sleep(POLL_SECONDS)
            last, now = now, time.monotonic()
        if now > start:
            self.longest_blink_ms = max(self.longest_blink_ms, 1000 * (now - last))
        return now
