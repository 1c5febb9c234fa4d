"""Time and peak memory of whatever happens inside a `with` block."""

import threading
import time
from contextlib import suppress

import psutil

SAMPLE_SECONDS = 0.05


class Meter:
    """Memory is that of the largest process among `pid` and its children, sampled."""

    def __init__(self, pid):
        self.pid = pid
        self.megabytes = 0
        self.content = None  # seconds until a page showed something of substance

    def __enter__(self):
        self._done = threading.Event()
        self._sampler = threading.Thread(target=self._sample)
        self._sampler.start()
        self._start = time.perf_counter()
        return self

    def __exit__(self, *error):
        self.seconds = self.elapsed()
        self._done.set()
        self._sampler.join()

    def __str__(self):
        content = "" if self.content is None else f"{self.content:.2f} / "
        return f"{content}{self.seconds:.2f} s, {self.megabytes:.0f} MB"

    def elapsed(self):
        return time.perf_counter() - self._start

    def _sample(self):
        while True:
            with suppress(psutil.Error):
                root = psutil.Process(self.pid)
                for process in [root, *root.children(recursive=True)]:
                    self.megabytes = max(self.megabytes, process.memory_info().rss / 1e6)
            if self._done.wait(SAMPLE_SECONDS):
                return
