"""Compares the odds that the program gives with icepool's, on seeded random dice, texts and tables."""

import json
import random
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

import icepool
from icepool import Die

SEED = 20
# Further than the program follows any of the explosions below.
EXPLOSIONS = 30


@dataclass
class Case:
    arguments: list[str]
    die: Die
    tables: object = None


def one_die(rng: random.Random) -> tuple[str, Die]:
    sides = rng.choice([4, 6, 8, 10, 12, 20])
    die = icepool.d(sides)
    return rng.choice(
        [
            (f"d{sides}", die),
            (f"d{sides}", die),
            (f"d{sides}r1", die.reroll([1], depth="inf")),
            (f"d{sides}ro<=2", die.reroll([1, 2], depth=1)),
            ("dF", Die([-1, 0, 1])),
        ]
    )


def pool(rng: random.Random) -> tuple[str, Die]:
    (text, die), count = one_die(rng), rng.randint(2, 7)
    some = rng.randint(1, count - 1)
    suffix, total = rng.choice(
        [
            ("", count @ die),
            (f"kh{some}", die.highest(count, some)),
            (f"kl{some}", die.lowest(count, some)),
            (f"dl{some}", die.highest(count, count - some)),
            (f"dh{some}", die.lowest(count, count - some)),
        ]
    )
    return f"{count}{text}{suffix}", total


def expression(rng: random.Random) -> tuple[str, Die]:
    (left, a), (right, b), number = pool(rng), one_die(rng), rng.randint(2, 5)
    return rng.choice(
        [
            (left, a),
            (f"{left}+{right}", a + b),
            (f"{number}-{left}", number - a),
            (f"{left}*({right}+{number})", a * (b + number)),
            (f"{left}//{number}", a // number),
            (f"{left}/{number}", (2 * a + number) // (2 * number)),
        ]
    )


def dice_cases(rng: random.Random) -> Iterator[Case]:
    d6, d10 = icepool.d6, icepool.d10
    yield Case(["100d6"], 100 @ d6)
    yield Case(["20d20kh10"], icepool.d20.highest(20, 10))
    yield Case(["50d10kh25"], d10.highest(50, 25))
    yield Case(["d66"], 10 * d6 + d6)
    yield Case(["7d10>=8"], 7 @ d10.map(lambda face: int(face >= 8)))
    yield Case(["3d6!"], 3 @ d6.explode(depth=EXPLOSIONS))
    yield Case(["3d10!kh2"], d10.explode(depth=EXPLOSIONS).highest(3, 2))
    for _ in range(120):
        text, die = expression(rng)
        yield Case([text], die)


def text_cases(rng: random.Random) -> Iterator[Case]:
    for _ in range(20):
        (first, a), (second, b), bar = pool(rng), one_die(rng), rng.randint(2, 20)
        text = "{set:x:{roll:" + first + "}}{either x>" + str(bar) + ":{roll:" + second + "}|{get:x}}"
        yield Case(["--text", text], branch(a, bar, b))


def branch(tested: Die, bar: int, above: Die) -> Die:
    return tested.map(lambda total: above if total > bar else total)


def table_case(rng: random.Random) -> Case:
    """A dice table with gaps, rolled twice in one text."""
    text, die = pool(rng)
    labels = {total: rng.choice("abc") for total in die.outcomes() if total == die.min_outcome() or rng.random() < 0.8}
    table = {"key": "t", "dice": text, "table": [{"range": [roll, roll], "label": it} for roll, it in labels.items()]}
    once = die.map(lambda total: labels.get(total, icepool.Reroll))
    return Case(["--text", "{table:t}{table:t}", "-f", "-"], once + once, table)


def differences(program: str, case: Case) -> Iterator[str]:
    command = [program, "odds", "--json", *case.arguments]
    done = subprocess.run(command, input=json.dumps(case.tables), capture_output=True, text=True, check=False)
    if done.returncode != 0:
        yield done.stderr
        return
    odds = json.loads(done.stdout)
    ours = {outcome["text"]: Fraction(outcome["chance"]) for outcome in odds["outcomes"]}
    theirs = {str(outcome): Fraction(weight, case.die.denominator()) for outcome, weight in case.die.items() if weight}
    rest = Fraction(odds["rest"])
    if not odds["exact"] or sum(ours.values()) + rest != 1 or rest >= Fraction(1, 10**6):
        yield f"exact is {odds['exact']} and the rest is {rest}"
    for text in ours.keys() | theirs.keys():
        if not 0 <= theirs.get(text, 0) - ours.get(text, 0) <= rest:
            yield f"{text} has {ours.get(text)}, not {theirs.get(text)}"
    if "mean" in odds and rest == 0:
        mean, spread = case.die.mean(), case.die.standard_deviation()
        if Fraction(odds["mean"]) != mean or abs(odds["spread"] - spread) > 1e-9:
            yield f"the mean is {odds['mean']} and the spread {odds['spread']}, not {mean} and {spread}"


def main(program: str) -> int:
    rng = random.Random(SEED)
    cases = [*dice_cases(rng), *text_cases(rng), *(table_case(rng) for _ in range(30))]
    faults = [(case, fault) for case in cases if (fault := next(differences(program, case), None))]
    for case, fault in faults:
        print(f"{' '.join(case.arguments)}: {fault}")
    print(f"{len(cases) - len(faults)} of {len(cases)} cases agree with icepool")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
