"""Which build of the engine is running."""

from rummy_cli.engine import meld_solver

COMPILED = not meld_solver.__file__.endswith((".py", ".pyc"))
BUILD_NAME = "compiled" if COMPILED else "pure Python"
HOW_TO_COMPILE = (
    "For the fast build, install a C compiler and Python's headers "
    "(on Debian: apt install gcc python3-dev), then install rummy again"
)
