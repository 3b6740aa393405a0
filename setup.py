"""Compile the hot modules with mypyc where that works. The rest is in pyproject.toml."""

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

# The modules that are compiled, by package.
COMPILED = {
    "engine": """bitset game game_loop hidden_cards laying legality meld_solver melds moves rng
        round sampling scoring set_position stock table view""",
    "arena": "batch",
    "transcript": "deal_lines reader text_lines",
    "notation": "parser plain_text",
    "storage": "strength",
    "bots": "borrowing levels tactics",
    "public": "view",
    # Not `child`: its wait for an answer must handle Ctrl-C, which a compiled loop does not.
    "seating/outside": "messages",
    "bots/expert": "beliefs plays stakes",
    "bots/expert/features": "cards context hand next_stock play position rows style",
    "pettingzoo": "actions observations",
    "training": "training_game",
}
# The build's environment has none of the run-time dependencies.
MYPY_FLAGS = ["--ignore-missing-imports", "--follow-imports=silent"]
GCC_FLAGS = [
    "-ffp-contract=off",  # Keeps floats the same as Python's.
    # Calls and constants are reached directly, and not through the linker's tables.
    "-fno-semantic-interposition",
    "-fvisibility=hidden",
    "-fno-plt",
    # mypyc's error checks make the small bit functions look too big to inline.
    "--param=max-inline-insns-auto=100",
    "--param=inline-unit-growth=100",
]


class AllOrNothing(build_ext):
    """Builds every extension or none: they depend on one another, so a failure removes them all."""

    def run(self) -> None:
        try:
            super().run()
        except Exception as error:
            print(f"warning: not compiled, so simulation will be slow: {error}", file=sys.stderr)
            for path in list(Path(self.build_lib).rglob("*")):
                if path.suffix in (".so", ".pyd"):
                    path.unlink()


def extensions() -> list[Extension]:
    """Translate the modules in COMPILED to C. Returns no extension for a pure Python build."""
    # An editable install stays pure, since a stale extension would hide edits to its source.
    is_editable = not {"bdist_wheel", "build_ext"} & set(sys.argv)
    if os.environ.get("RUMMY_PURE") == "1" or is_editable:
        return []
    from mypyc.build import mypycify

    paths = [
        f"rummy_cli/{package}/{module}.py"
        for package, modules in COMPILED.items()
        for module in modules.split()
    ]
    try:
        modules = mypycify([*MYPY_FLAGS, *paths], group_name="rummy_cli.native", debug_level="0")
    except (Exception, SystemExit) as error:
        print(f"warning: not compiled, as mypyc failed: {error}", file=sys.stderr)
        return []
    if sys.platform != "win32":
        for module in modules:
            module.extra_compile_args = [*module.extra_compile_args, *GCC_FLAGS]
    return modules


# Each build starts in an empty folder. Setuptools would otherwise pack whatever an earlier
# checkout left in build/, deleted modules and their extensions included.
with TemporaryDirectory() as empty_folder:
    setup(
        ext_modules=extensions(),
        cmdclass={"build_ext": AllOrNothing},
        options={"build": {"build_base": empty_folder}},
    )
