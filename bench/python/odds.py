"""`odds.py COUNT SIDES KEPT` times icepool's exact odds on request; `src/worker.rs` sends the requests."""

import json
import multiprocessing
import sys
import time
from fractions import Fraction

import icepool


def calculate(count: int, sides: int, kept: int) -> tuple[float, list[str]]:
    """Return the CPU seconds that the odds took, and each total with its chance."""
    start = time.process_time()
    die = icepool.d(sides)
    totals = count @ die if kept == count else die.highest(count, kept)
    seconds = time.process_time() - start
    return seconds, [f"{total} {Fraction(ways, totals.denominator())}" for total, ways in totals.items()]


def calculate_afresh(dice: list[int]) -> tuple[float, list[str]]:
    """Calculate in a copy of this process, as icepool would answer a repeat from its caches."""
    with multiprocessing.get_context("fork").Pool(1) as pool:
        return pool.apply(calculate, dice)


def main() -> None:
    dice = [int(argument) for argument in sys.argv[1:]]
    for line in sys.stdin:
        question, count = line.split()
        if question == "time":
            print(sum(calculate_afresh(dice)[0] for _ in range(int(count))), flush=True)
        else:
            print(json.dumps(calculate_afresh(dice)[1]), flush=True)


if __name__ == "__main__":
    main()
