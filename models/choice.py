"""From evidence for each category to the probability of choosing it, in logs throughout."""

import numpy as np

from .counts import Floats

LOG_OF_ZERO = -1e30  # Finite, so that sums and differences of logarithms stay numbers.


def log_of(numbers: Floats) -> Floats:
    if numbers.all():
        return np.log(numbers)
    return np.log(numbers, out=np.full(numbers.shape, LOG_OF_ZERO), where=numbers > 0)


def log_choice(log_evidence: Floats, bias: Floats | None = None) -> Floats:
    """Luce's rule, b_K * E_K / sum_L b_L * E_L. Evidence is (K, S, N) and bias (K, N)."""
    if bias is not None:
        log_evidence = log_evidence + log_of(bias)[:, None]
    shifted: Floats = log_evidence - log_evidence.max(axis=0)
    shifted -= np.log(exp_of(shifted).sum(axis=0))
    return shifted


def with_lapses(log_probabilities: Floats, lapse: Floats) -> Floats:
    """On a share `lapse` (N,) of trials, every category is equally likely."""
    if not lapse.any():
        return log_probabilities
    mixed = np.log((1 - lapse) * exp_of(log_probabilities) + lapse / len(log_probabilities))
    return np.where(lapse > 0, mixed, log_probabilities)


def exp_of(logs: Floats) -> Floats:
    """Stops just short of underflow, where `exp` is many times slower."""
    floored = np.maximum(logs, -690.0)
    return np.exp(floored, out=floored)
