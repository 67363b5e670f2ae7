"""The fuzzer's own process. A case is a pure function of its target's name and its number."""

import json
import sys
import threading
import traceback
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import click

from engine import interface
from engine.algorithms.budget import Budget
from tests.fuzz.case import Case
from tests.fuzz.targets import TARGETS

# The site's threads take glibc's default stack, which is 8 MB, or this much if `ulimit -s` is off.
STACK_BYTES = 2 * 1024 * 1024
CALLERS_FRAMES = 150  # What Django's middleware and templates may already hold of Python's limit.


def end_searches_by_nodes(most):
    """No request can ask for one iteration of depth 200 that stops early: a limit turns deepening
    on. Those iterations go deepest, and a clock would stop them at a different node on each run."""

    def budget(nodes, seconds, stop):
        return Budget(min(nodes or most, most), None, stop)

    interface.Budget = budget


def run(names, numbers, verbose):
    tally = Counter()
    for number in numbers:
        for name in names:
            # A sanitizer ends the process, so the case is named before it starts.
            print(f"case: {name} --first {number} --cases 1", flush=True)
            try:
                TARGETS[name](Case(name, number, tally, verbose))
            except Exception:
                tally["faults"] += 1
                print(f"FAULT: {name} --first {number} --cases 1 --verbose", file=sys.stderr)
                traceback.print_exc(limit=-8)
    return tally


@click.command()
@click.argument("targets", nargs=-1, type=click.Choice(list(TARGETS)))
@click.option("--first", default=0, help="The number of the first case.")
@click.option("--cases", default=100, help="How many cases of each target.")
@click.option("--nodes", default=4000, help="Where every search is cut off.")
@click.option("--verbose", is_flag=True, help="Print each input before the engine gets it.")
def main(targets, first, cases, nodes, verbose):
    """Fuzz the targets, or all of them. The last line printed counts what was tried."""
    end_searches_by_nodes(nodes)
    threading.stack_size(STACK_BYTES)
    sys.setrecursionlimit(sys.getrecursionlimit() - CALLERS_FRAMES)
    with ThreadPoolExecutor(1) as thread:
        tally = thread.submit(run, targets or TARGETS, range(first, first + cases), verbose)
    print(json.dumps(tally.result(), sort_keys=True))
    sys.exit(tally.result()["faults"] > 0)


if __name__ == "__main__":
    main(prog_name="python -m tests.fuzz")
