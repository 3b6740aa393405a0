"""Which build of the engine is running."""

from rummy_cli.engine import solver

COMPILED = not solver.__file__.endswith((".py", ".pyc"))
BUILD_NAME = "compiled" if COMPILED else "pure Python"
