"""How many small, seeded changes to the source the tests catch. It changes only a copy.

    python tests/benchmarks/mutations.py 1 30 sitting ui/host study storage

A first run notes which tests reach each place that will be changed, in subprocesses too, which is
where many tests run the product. Each mutation then faces only the tests that reach it, the nearest
first. The test that catches it is named, so that a failure for some other cause can be told.
"""

import argparse
import ast
import copy
import os
import random
import re
import shutil
import signal
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from importlib.util import find_spec
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[2]
OPERATOR_PAIRS = [
    *[(ast.Eq, ast.NotEq), (ast.Lt, ast.LtE), (ast.Gt, ast.GtE), (ast.Is, ast.IsNot)],
    *[(ast.In, ast.NotIn), (ast.And, ast.Or), (ast.Add, ast.Sub), (ast.Mult, ast.Div)],
]
OPPOSITE = {a: b for pair in OPERATOR_PAIRS for a, b in (pair, pair[::-1])}
OPPOSITE_NAME = {"min": "max", "max": "min", "any": "all", "all": "any"}
NEVER_CHANGED = (ast.Assert, ast.pattern)
PROBE = """
def _probe(number, noted=set()):
    import contextlib, os
    line = f"{number} {os.environ.get('PYTEST_CURRENT_TEST', '').rpartition(' ')[0]}\\n"
    if line not in noted:
        noted.add(line)
        with contextlib.suppress(OSError), open(LOG, "a") as log:  # A test may fill the disk.
            log.write(line)
"""
TIMED_TEST = re.compile(r"^([0-9.]+)s (?:setup|call|teardown) +(.+)$", re.MULTILINE)
FAILED_TEST = re.compile(r"^(?:FAILED|ERROR) (\S+)", re.MULTILINE)


class Mutation(NamedTuple):
    file: Path
    old: ast.expr
    new: ast.expr

    def __str__(self):
        return f"{self.file}:{self.old.lineno}: {ast.unparse(self.old)} -> {ast.unparse(self.new)}"


def changed(node, **fields):
    node = copy.copy(node)
    vars(node).update(fields)
    return node


def changes_in(node):
    """Yield each expression that can be changed, with what it would become."""
    match node:
        case ast.Compare(ops=[op, *others]) if type(op) in OPPOSITE:
            yield node, changed(node, ops=[OPPOSITE[type(op)](), *others])
        case ast.BoolOp(op=op) | ast.BinOp(op=op) if type(op) in OPPOSITE:
            yield node, changed(node, op=OPPOSITE[type(op)]())
        case ast.UnaryOp(op=ast.Not() | ast.USub()):
            yield node, node.operand
        case ast.Name(id=name, ctx=ast.Load()) if name in OPPOSITE_NAME:
            yield node, changed(node, id=OPPOSITE_NAME[name])
        case ast.Constant(value=bool(value)):
            yield node, ast.Constant(not value)
        case ast.Constant(value=int(value) | float(value)):
            yield node, ast.Constant(value + 1 if isinstance(value, int) else 2 * value or 1.0)
        case ast.Expr(value=ast.Call() as call):
            yield call, ast.Constant(None)
    annotations = [getattr(node, field, None) for field in ("annotation", "returns")]
    for child in ast.iter_child_nodes(node):
        if child not in annotations and not isinstance(child, NEVER_CHANGED):
            yield from changes_in(child)


def rewritten(tree, replacements):
    """A copy of the tree. `replacements` has a function for each node that is to change."""
    if isinstance(tree, list):
        return [rewritten(each, replacements) for each in tree]
    if not isinstance(tree, ast.AST):
        return tree
    fields = {name: rewritten(value, replacements) for name, value in ast.iter_fields(tree)}
    return replacements.get(tree, lambda node: node)(changed(tree, **fields))


def copy_project(folder, sources):
    """Copy the project with these sources changed.

    The installed build's compiled modules make the tests quicker, unless they would hide a change.
    """
    skipped = shutil.ignore_patterns(".git", ".venv", ".*_cache", "build", "*.so", "*.pyd")
    shutil.copytree(ROOT, folder, ignore=skipped, dirs_exist_ok=True)
    installed = Path(find_spec("rummy_cli").origin).parents[1]
    compiled = [each.relative_to(installed) for each in installed.glob("rummy_cli/**/*.so")]
    if {each.with_suffix("").with_suffix(".py") for each in compiled}.isdisjoint(sources):
        for each in compiled:
            shutil.copy(installed / each, folder / each)
    for file, text in sources.items():
        (folder / file).write_text(text, encoding="utf-8")


def run_tests(folder, arguments, seconds=None):
    """Return whether the tests of a copy passed, and their output. Tests that hang do not pass."""
    command = [sys.executable, "-m", "pytest", "-xq", "-p", "no:cacheprovider", *arguments]
    command += ["-k", "not test_both_builds"]  # It needs a tree with no compiled module.
    env = {**os.environ, "PYTHONPATH": str(folder), "PYTHONDONTWRITEBYTECODE": ""}
    with tempfile.TemporaryFile("w+") as output:
        run = subprocess.Popen(command, cwd=folder, env=env, stdout=output, process_group=0)
        with suppress(subprocess.TimeoutExpired):
            run.wait(seconds)
        with suppress(ProcessLookupError):
            os.killpg(run.pid, signal.SIGKILL)
        output.seek(0)
        return run.wait() == 0, output.read()


def probed(number, node):
    """The probe comes first, since the expression may raise."""
    return ast.BoolOp(ast.Or(), [ast.Call(ast.Name("_probe"), [ast.Constant(number)], []), node])


def tests_that_reach(mutations, trees, tests):
    """For each mutation, the tests that evaluate its expression, with the seconds of each."""
    probes = {each.old: partial(probed, number) for number, each in enumerate(mutations)}
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder) / "reached.log"
        log.touch()
        probe = PROBE.replace("LOG", repr(str(log)))
        files = {each.file for each in mutations}
        sources = {file: probe + ast.unparse(rewritten(trees[file], probes)) for file in files}
        copy_project(Path(folder), sources)
        timing = ["-n", "auto", "--durations=0", "--durations-min=0"]
        has_passed, output = run_tests(folder, [*timing, *tests])
        noted = [line.partition(" ") for line in log.read_text().splitlines()]
    if not has_passed:
        sys.exit(f"These tests fail with nothing changed: {FAILED_TEST.findall(output) or output}")
    seconds = Counter()
    for time, test in TIMED_TEST.findall(output):
        seconds[test] += float(time)
    reached = [{} for _ in mutations]
    for number, _, test in noted:
        reached[int(number)][test] = seconds[test]
    # An expression that is evaluated on import may matter to any test.
    return [seconds if "" in each else each for each in reached]


def distance(file, test):
    """0 for a test of this module, 1 for one of its package, and 2 for any other."""
    test_file, folder = Path(test.partition("::")[0]), Path("tests", *file.parts[1:-1])
    if test_file == folder / f"test_{file.name}":
        return 0
    return 1 if test_file.is_relative_to(folder) else 2


def catcher(mutation, tests, trees):
    """The test that fails under the mutation, or None. A run must fail twice, to rule out luck."""
    tree = rewritten(trees[mutation.file], {mutation.old: lambda _: mutation.new})
    nearness = partial(distance, mutation.file)
    in_order = sorted(tests, key=lambda test: (nearness(test), tests[test]))
    with tempfile.TemporaryDirectory() as folder:
        copy_project(Path(folder), {mutation.file: ast.unparse(tree)})
        for batch in (list(group) for _, group in groupby(in_order, nearness)):
            run = partial(run_tests, folder, batch, 60 + 3 * sum(map(tests.get, batch)))
            has_passed, output = run()
            if not has_passed and not run()[0]:
                return next(iter(FAILED_TEST.findall(output)), "a hang or a crash")
    return None


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("seed", type=int)
    parser.add_argument("count", type=int)
    parser.add_argument("places", nargs="+", help="folders or files in rummy_cli")
    parser.add_argument("--tests", nargs="+", default=["tests"])
    args = parser.parse_args()
    places = [ROOT / "rummy_cli" / place.removeprefix("rummy_cli/") for place in args.places]
    files = [file for each in places for file in (sorted(each.rglob("*.py")) or [each])]
    trees = {file.relative_to(ROOT): ast.parse(file.read_bytes()) for file in files}
    possible = [Mutation(file, *change) for file in trees for change in changes_in(trees[file])]
    mutations, caught = random.Random(args.seed).sample(possible, args.count), 0
    reached = tests_that_reach(mutations, trees, args.tests)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        catchers = pool.map(partial(catcher, trees=trees), mutations, reached)
        for mutation, tests, test in zip(mutations, reached, catchers, strict=True):
            caught += test is not None
            verdict = f"caught by {test}" if test else f"SURVIVED {len(tests)} tests"
            print(f"{mutation}\n    {verdict}", flush=True)
    print(f"Seed {args.seed}: {caught} of {args.count} caught, from {len(possible)} possible.")


if __name__ == "__main__":
    main()
