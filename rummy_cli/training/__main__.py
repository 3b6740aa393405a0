"""The training command."""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # Before numpy loads. The matrices are too small to share.

from rummy_cli.training.command import main

if __name__ == "__main__":
    main()
