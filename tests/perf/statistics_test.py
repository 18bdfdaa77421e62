#!/usr/bin/env python3
"""The intervals, against known values and seeded simulations; the order of runs; and the plot."""
import math
import random
import statistics
import unittest
from xml.etree import ElementTree

import warm_up_plot
from experiment import orders
from intervals import critical_t, mean_ratio

SIMULATIONS = 1500


def coverage(rounds: int, workloads: list[tuple[float, float]]) -> float:
    """How often the interval holds the true mean. A workload is its true ratio and the noise of its logarithm."""
    chance = random.Random(rounds)
    truth = statistics.geometric_mean(ratio for ratio, _ in workloads)
    hits = 0
    for _ in range(SIMULATIONS):
        groups = [[ratio * chance.lognormvariate(0, noise) for _ in range(rounds)] for ratio, noise in workloads]
        interval = mean_ratio(groups)
        hits += interval.low <= truth <= interval.high
    return hits / SIMULATIONS


class IntervalTest(unittest.TestCase):
    def test_critical_values_are_those_of_the_tables(self) -> None:
        for freedom, value in {1: 12.706, 2: 4.303, 3: 3.182, 5: 2.571, 10: 2.228, 30: 2.042, 120: 1.980}.items():
            self.assertAlmostEqual(critical_t(freedom), value, places=3)

    def test_a_worked_example(self) -> None:
        interval = mean_ratio([[1, math.e, math.e ** 2]])  # The logarithms have mean 1 and deviation 1.
        for found, logarithm in zip(interval, (1, 1 - 4.303 / math.sqrt(3), 1 + 4.303 / math.sqrt(3))):
            self.assertAlmostEqual(math.log(found), logarithm, places=3)
        self.assertFalse(interval.excludes_one())

    def test_equal_ratios_have_no_error(self) -> None:
        interval = mean_ratio([[2, 2], [8, 8]])
        for bound in interval:
            self.assertAlmostEqual(bound, 4)
        self.assertTrue(interval.excludes_one())

    def test_one_workload_is_covered_95_times_in_100(self) -> None:
        for rounds in 2, 6:
            self.assertAlmostEqual(coverage(rounds, [(1.3, 0.1)]), 0.95, delta=0.02)

    def test_so_is_the_mean_of_unlike_workloads(self) -> None:
        self.assertAlmostEqual(coverage(4, [(0.8, 0.02), (1, 0.05), (3, 0.2), (1.1, 0.1)]), 0.95, delta=0.02)


class OrderTest(unittest.TestCase):
    def test_all_have_the_same_mean_place_and_the_baseline_starts(self) -> None:
        for count in 2, 3, 10:
            items = list(range(count))
            rounds = list(orders(items, 6))
            self.assertEqual(rounds[0], items)
            for item in items:
                self.assertEqual(statistics.mean(order.index(item) for order in rounds), (count - 1) / 2)


class PlotTest(unittest.TestCase):
    def test_ticks_enclose_the_values(self) -> None:
        chance = random.Random(2)
        for _ in range(500):
            values = [10 ** chance.uniform(-3, 4) for _ in range(chance.randint(1, 3))]
            ticks = warm_up_plot.ticks_around(values)
            self.assertTrue(ticks[0] < min(values) and max(values) < ticks[-1], (values, ticks))

    def test_labels_stay_text_and_slower_lies_higher(self) -> None:
        label = "A: -Dx=<script>&\x01"
        slow, fast = [(1.0, 90.0), (2.0, 50.0)], [(1.0, 9.0), (2.0, 0.0)]
        svg = ElementTree.fromstring(warm_up_plot.draw([label, "B"], {"<w>": [[slow, slow], [fast, fast]]}))
        self.assertLessEqual({label[:-1] + "\ufffd", "<w>"}, {text.text for text in svg.findall(".//{*}text")})
        last_ys = [float(line.attrib["points"].rsplit(",", 1)[1]) for line in svg.findall(".//{*}polyline")]
        self.assertEqual(len(last_ys), 6)
        self.assertLess(max(last_ys[:3]), min(last_ys[3:]))

    def test_a_slow_first_iteration_is_not_merged_away(self) -> None:
        curve = [(1.0, 100.0)] + [(1 + number / 1000, 1.0) for number in range(1, 5000)]
        line = ElementTree.fromstring(warm_up_plot.draw(["A"], {"w": [[curve]]})).findall(".//{*}polyline")[-1]
        ys = [float(point.split(",")[1]) for point in line.attrib["points"].split()]
        self.assertLess(ys[0], ys[-1])
        self.assertLess(len(ys), 200)


if __name__ == "__main__":
    unittest.main()
