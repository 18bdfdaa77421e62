#!/usr/bin/env python3
"""The search for causes, on seeded faults."""
import functools
import random
import unittest

from search import Unrepeatable, find_causes, without

ITEMS = [f"method{number}" for number in range(1000)]


class SearchTest(unittest.TestCase):
    def test_finds_causes_that_are_all_needed_in_few_runs(self) -> None:
        chance = random.Random(1)
        for _ in range(100):
            items = ITEMS[:chance.randint(3, len(ITEMS))]
            causes = set(chance.sample(items, chance.randint(0, 3)))
            run = functools.cache(causes.issubset)
            self.assertEqual(set(find_causes(items, lambda some: run(frozenset(some)))), causes)
            self.assertLessEqual(run.cache_info().misses, 1 + 12 * len(causes))

    def test_finds_the_first_of_several_that_each_suffice(self) -> None:
        self.assertEqual(find_causes(ITEMS, lambda some: "method700" in some or "method30" in some), ["method30"])

    def test_no_cause_is_needless_even_if_items_hide_faults(self) -> None:
        items = ITEMS[:6]
        for seed in range(200):
            def is_wrong(some: list[str]) -> bool:
                return some == items or random.Random(f"{seed} {sorted(some)}").random() < 0.4

            causes = find_causes(items, is_wrong)
            self.assertTrue(is_wrong(causes))
            self.assertFalse(any(is_wrong(without(causes, cause)) for cause in causes))

    def test_gives_up_on_a_fault_that_needs_everything(self) -> None:
        with self.assertRaises(Unrepeatable):
            find_causes(ITEMS, lambda some: len(some) == len(ITEMS))


if __name__ == "__main__":
    unittest.main()
