#!/usr/bin/env python3
"""Confidence intervals for ratios of timings, by Student's t on their logarithms."""
import math
import statistics
from typing import NamedTuple

CONFIDENCE = 0.95


class Interval(NamedTuple):
    estimate: float
    low: float
    high: float

    def excludes_one(self) -> bool:
        return not self.low <= 1 <= self.high


def cosine_power_integral(power: int, angle: float) -> float:
    """The integral of cos(x) ** power from 0 to the angle, by the reduction formula."""
    sine, cosine = math.sin(angle), math.cos(angle)
    integral = sine if power % 2 else angle
    for n in range(2 + power % 2, power + 1, 2):
        integral = (cosine ** (n - 1) * sine + (n - 1) * integral) / n
    return integral


def critical_t(freedom: int) -> float:
    """The bound that |t| stays below with probability CONFIDENCE.

    The angle atan(t / sqrt(freedom)) has a density in proportion to cos ** (freedom - 1).
    """
    wanted = CONFIDENCE * cosine_power_integral(freedom - 1, math.pi / 2)
    low, high = 0.0, math.pi / 2
    while high - low > 1e-10:
        middle = (low + high) / 2
        if cosine_power_integral(freedom - 1, middle) < wanted:
            low = middle
        else:
            high = middle
    return math.sqrt(freedom) * math.tan(low)


def mean_ratio(groups: list[list[float]]) -> Interval:
    """The geometric mean over workloads, each a group of at least two ratios, one for each round.

    The workloads are taken as given, so only the scatter within each is error. It differs from one to the next,
    hence Welch's degrees of freedom.
    """
    logarithms = [[math.log(ratio) for ratio in group] for group in groups]
    mean = statistics.fmean(statistics.fmean(group) for group in logarithms)
    variances = [statistics.variance(group) / len(group) for group in logarithms]
    margin = 0.0
    if total := sum(variances):
        shares = ((variance / total) ** 2 / (len(group) - 1) for variance, group in zip(variances, logarithms))
        freedom = math.floor(1 / sum(shares) + 1e-9)  # Rounding must not cost a whole degree.
        margin = critical_t(freedom) * math.sqrt(total) / len(groups)
    return Interval(math.exp(mean), math.exp(mean - margin), math.exp(mean + margin))
