"""`roll.py ENGINE FILE` times rolls on the file's first table on request; `src/worker.rs` sends the requests."""

import json
import random
import sys
import timeit
from pathlib import Path
from time import process_time

from tablecast import Library, Roller

STATEMENTS = {"tablecast": "roller.roll(key).text", "random": "random.choice(rows)"}


def main() -> None:
    statement, text = STATEMENTS[sys.argv[1]], Path(sys.argv[2]).read_text()
    table = json.loads(text)[0]
    roller = Roller(Library({"tables.json": text}))
    names = {"roller": roller, "key": table["key"], "random": random, "rows": table["table"]}
    # A statement is timed as it stands, because a function around it would hide part of the difference.
    timer = timeit.Timer(statement, timer=process_time, globals=names)
    for line in sys.stdin:
        question, count = line.split()
        if question == "time":
            print(timer.timeit(int(count)), flush=True)
        else:
            print(json.dumps(eval(f"[{statement} for _ in range({int(count)})]", names)), flush=True)


if __name__ == "__main__":
    main()
