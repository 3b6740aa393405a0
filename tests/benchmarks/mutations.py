"""How many small, seeded changes to the source the tests catch. It changes only a copy.

    python tests/benchmarks/mutations.py 1 25 storage --tests tests/storage

A first run notes which tests reach each place that will be changed, in subprocesses too, which is
where most of these tests run the product. Each mutation then faces only the tests that reach it.
"""

import argparse
import ast
import copy
import os
import random
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from functools import partial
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


class Copy:
    """A copy of the project with no compiled module, which would hide a change."""

    def __init__(self, folder):
        self.folder = folder
        skipped = shutil.ignore_patterns(".*", "build", "__pycache__", "*.so", "*.pyd")
        shutil.copytree(ROOT, folder, ignore=skipped)

    @contextmanager
    def with_sources(self, sources):
        before = {file: (self.folder / file).read_text(encoding="utf-8") for file in sources}
        self._write(sources)
        yield
        self._write(before)

    def _write(self, sources):
        for file, text in sources.items():
            (self.folder / file).write_text(text, encoding="utf-8")
            for cached in (self.folder / file).parent.glob(f"__pycache__/{file.stem}.*"):
                cached.unlink()

    def passes(self, tests, seconds=None, output=subprocess.DEVNULL):
        """Tests that hang do not pass."""
        command = [sys.executable, "-m", "pytest", "-xq", "-p", "no:cacheprovider", *tests]
        env = {**os.environ, "PYTHONPATH": str(self.folder)}
        run = subprocess.Popen(command, cwd=self.folder, env=env, stdout=output, process_group=0)
        try:
            return run.wait(seconds) == 0
        except subprocess.TimeoutExpired:
            return False
        finally:
            with suppress(ProcessLookupError):
                os.killpg(run.pid, signal.SIGKILL)


def probed(number, node):
    """The probe comes first, since the expression may raise."""
    return ast.BoolOp(ast.Or(), [ast.Call(ast.Name("_probe"), [ast.Constant(number)], []), node])


def tests_that_reach(mutations, trees, project, tests):
    """For each mutation, the tests that evaluate its expression."""
    log = project.folder / "reached.log"
    log.touch()
    probes = {each.old: partial(probed, number) for number, each in enumerate(mutations)}
    probe = PROBE.replace("LOG", repr(str(log)))
    sources = {
        each.file: probe + ast.unparse(rewritten(trees[each.file], probes)) for each in mutations
    }
    with project.with_sources(sources):
        if not project.passes(tests, output=None):
            sys.exit("these tests fail with nothing changed")
    reached = [[] for _ in mutations]
    for number, _, test in (line.partition(" ") for line in log.read_text().splitlines()):
        reached[int(number)].append(test)
    # An expression that is evaluated on import may matter to any test.
    return [tests if "" in each else list(dict.fromkeys(each)) for each in reached]


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("seed", type=int)
    parser.add_argument("count", type=int)
    parser.add_argument("places", nargs="+", help="folders or files in rummy_cli")
    parser.add_argument("--tests", nargs="+", default=["tests"], help="quick ones first")
    args = parser.parse_args()
    places = [ROOT / "rummy_cli" / place.removeprefix("rummy_cli/") for place in args.places]
    files = [file for each in places for file in (sorted(each.rglob("*.py")) or [each])]
    trees = {file.relative_to(ROOT): ast.parse(file.read_bytes()) for file in files}
    possible = [Mutation(file, *change) for file in trees for change in changes_in(trees[file])]
    mutations, caught = random.Random(args.seed).sample(possible, args.count), 0
    with tempfile.TemporaryDirectory() as folder:
        project, started = Copy(Path(folder) / "project"), time.monotonic()
        reached = tests_that_reach(mutations, trees, project, args.tests)
        seconds = 30 + 2 * (time.monotonic() - started)
        for mutation, tests in zip(mutations, reached, strict=True):
            tree = rewritten(trees[mutation.file], {mutation.old: lambda _, m=mutation: m.new})
            with project.with_sources({mutation.file: ast.unparse(tree)}):
                is_caught = bool(tests) and not project.passes(tests, seconds)
            caught += is_caught
            verdict = "caught" if is_caught else "SURVIVED" if tests else "SURVIVED, unreached"
            print(f"{verdict}: {mutation}", flush=True)
    print(f"Seed {args.seed}: {caught} of {args.count} caught, from {len(possible)} possible.")


if __name__ == "__main__":
    main()
