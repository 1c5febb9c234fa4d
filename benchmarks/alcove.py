"""ALCOVE for each participant, beside a loop of `scipy.optimize.minimize` from 5 starts.

Both sides fit the same simulated people, with 96 training trials each, on one thread. The loop is
timed on a sample of them, and its likelihood shares no code with the product.
"""

from functools import partial

import click
import numpy as np
from scipy.optimize import minimize
from threadpoolctl import threadpool_limits

from benchmarks.fit_speed import fit_each, seconds
from benchmarks.fits.people import semicircles
from benchmarks.markdown import print_table
from tests.models.test_alcove import responding, trained

TYPICAL = {"c": 7, "phi": 1.5, "lambda_w": 0.12, "lambda_a": 0.01}
# c, phi and lambda_w are searched in logs and lambda_a in roots, as the product does.
BOUNDS = [*np.log([(0.1, 100), (0.01, 100), (0.001, 1)]), (0, 1)]
STARTS = np.array([*np.log([(1.5, 15), (0.5, 3), (0.03, 0.4)]), (0.05, 0.55)])


def cost(x, gaps, feedback, responses):
    """For two categories, whose outputs mirror each other. `gaps` is (T, exemplars, D)."""
    (c, phi, lambda_w), lambda_a = np.exp(x[:3]), x[3] ** 2
    alpha, w = np.full(gaps.shape[2], 1 / gaps.shape[2]), np.zeros(gaps.shape[1])
    outputs = []
    for gap, sign in zip(gaps, (1 - 2 * feedback).tolist(), strict=True):
        hidden = np.exp(gap @ alpha * -c)
        outputs.append(output := float(w @ hidden))
        if error := sign * min(max(1 - sign * output, 0), 1000):
            alpha = np.maximum(alpha - 2 * lambda_a * c * error * ((w * hidden) @ gap), 0)
            w = w + lambda_w * error * hidden
    return np.logaddexp(0, 2 * phi * np.array(outputs) * (2 * responses - 1)).sum()


def loop(counts, people, heights):
    random, training = np.random.default_rng(0), counts.training
    points = counts.coordinates[0] / np.ptp(counts.coordinates[0], axis=0)
    for person in range(people):
        gaps = np.abs(points[training.stimuli[person], None] - points)
        data = (gaps, training.categories[person], training.responses[person])
        starts = random.uniform(*STARTS.T, (5, len(STARTS)))
        heights.append(-min(minimize(cost, x, data, "L-BFGS-B", bounds=BOUNDS).fun for x in starts))


def compared(structure, people, sample):
    design, random = semicircles(structure), np.random.default_rng(1)
    members, labels = design.exemplars[0].nonzero()
    truth = {name: value * random.lognormal(0, 0.4, people) for name, value in TYPICAL.items()}
    counts = responding(trained(design.coordinates[0, members], labels, people, 12), truth)
    fits, heights = [], []
    ours = seconds(lambda: fits.extend(fit_each([counts], "alcove"))) / people
    theirs = seconds(partial(loop, counts, sample, heights)) / sample
    lead = np.array([fit.log_likelihood for fit in fits[:sample]]) - heights
    quality = f"{(lead > 0.01).sum()} / {(lead < -0.01).sum()} of {sample}", f"{lead.mean():+.2f}"
    return (
        structure,
        people,
        f"{ours * 1e3:.1f}",
        f"{theirs * 1e3:.0f}",
        f"{theirs / ours:.0f}x",
        *quality,
    )


@click.command()
@click.option("--participants", default=200)
@click.option("--sample", default=25, help="How many of them the loop fits.")
def main(participants, sample):
    header = ["Structure", "People", "ms each", "SciPy, ms each", "Ratio"]
    header += ["Better / worse fit than SciPy's", "Mean lead in log-likelihood"]
    structures = ("dimensional", "criss-cross", "diagonal")
    with threadpool_limits(1):
        print_table("ALCOVE", header, (compared(name, participants, sample) for name in structures))


if __name__ == "__main__":
    main()
