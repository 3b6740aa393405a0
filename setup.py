"""Compile the hot modules with mypyc where a C compiler exists. The rest is in pyproject.toml."""

import os
import sys

from setuptools import Extension, setup

COMPILED = [
    *(
        f"rummy_cli/engine/{name}.py"
        for name in (
            "cards", "chance", "game", "host", "legality", "melds", "moves",
            "planning", "round", "rules", "solver", "table", "view",
        )
    ),
    "rummy_cli/bots/levels.py",
    "rummy_cli/bots/tactics.py",
    # Not expert/bot.py: Python notices Ctrl-C only while it runs interpreted code.
    *(
        f"rummy_cli/bots/expert/{name}.py"
        for name in (
            "evidence", "fitted", "inference", "instinct", "options", "playout", "search",
            "standing", "state",
        )
    ),
]  # fmt: skip

# The first lets the small bit functions inline. The second keeps floats the same as Python's.
GCC_FLAGS = ["-fno-semantic-interposition", "-ffp-contract=off"]


def extensions() -> list[Extension]:
    # In an editable install, a stale extension would hide edits to its source.
    if os.environ.get("RUMMY_PURE") == "1" or not {"bdist_wheel", "build_ext"} & set(sys.argv):
        return []
    from mypyc.build import mypycify

    modules: list[Extension] = mypycify(COMPILED, group_name="rummy_cli.native", debug_level="0")
    for module in modules:
        module.optional = True
        if sys.platform != "win32":
            module.extra_compile_args = [*module.extra_compile_args, *GCC_FLAGS]
    return modules


setup(ext_modules=extensions())
