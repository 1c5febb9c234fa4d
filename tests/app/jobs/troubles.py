"""Jobs for the tests, in a module that a worker can import quickly."""

import os
import time

from app.errors import Refusal
from app.jobs.job import Step


def stamp(database):
    yield Step(0.5, "Stamping", {"process": os.getpid(), "time": time.time()})
    yield Step(1)


def refuse(database):
    raise Refusal("Too little data.")


def die(database):
    yield Step(0)
    os._exit(9)


def hang(database):
    yield Step(0)
    time.sleep(600)


def go_on(database):
    for _ in range(10_000):
        yield Step(0, result=os.getpid())
        time.sleep(0.02)


def chunks(database, count):
    return (b"%d" % number for number in range(count))


def threads(database):
    from threadpoolctl import threadpool_info

    yield [pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"]
