"""Time and peak memory of a piece of work."""

import os
import subprocess
import threading
import time
import tracemalloc
from contextlib import suppress

import psutil

from app.settings import ROOT

SAMPLE_SECONDS = 0.05


class Meter:
    """Times a `with` block, and samples the resident memory of a process and its children."""

    def __init__(self, pid, every=SAMPLE_SECONDS):
        self._pid, self._every = pid, every
        self.own_megabytes = self.child_megabytes = 0  # the process, and its largest child
        self.private_megabytes = 0  # the largest of them all, without files that it merely maps
        self.content = None  # seconds until a page showed something of substance

    @property
    def megabytes(self):
        """Of the largest process."""
        return max(self.own_megabytes, self.child_megabytes)

    def __enter__(self):
        self._done = threading.Event()
        self._sampler = threading.Thread(target=self._watch)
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

    def _watch(self):
        while True:
            with suppress(psutil.Error):
                root = psutil.Process(self._pid)
                self.own_megabytes = max(self.own_megabytes, self._sample(root))
                for child in root.children(recursive=True):
                    self.child_megabytes = max(self.child_megabytes, self._sample(child))
            if self._done.wait(self._every):
                return

    def _sample(self, process):
        memory = process.memory_info()
        private = memory.rss - getattr(memory, "shared", 0)
        self.private_megabytes = max(self.private_megabytes, private / 1e6)
        return memory.rss / 1e6


def metered_process(command, cwd=ROOT, every=SAMPLE_SECONDS, **variables):
    """Runs a command, which must succeed. What it printed is the meter's `output`."""
    process = subprocess.Popen(
        [str(word) for word in command],
        cwd=cwd,
        env=os.environ | variables,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    )
    with Meter(process.pid, every) as meter:
        meter.output, errors = process.communicate()
    if process.returncode:
        raise RuntimeError(errors.decode())
    return meter


def allocated_megabytes(work):
    """The most that a call in this process holds at once, apart from what was there before."""
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6
