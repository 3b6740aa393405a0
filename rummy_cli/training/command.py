"""Training from the command line: its arguments, its progress line and its checkpoints."""

import argparse
import gc
import pickle
import sys
import time
from pathlib import Path

from rummy_cli.bots.expert.evaluator import weights_file
from rummy_cli.bots.expert.network import load_networks, save_networks
from rummy_cli.engine.rules import MAX_PLAYERS
from rummy_cli.support.process_pool import process_pool, wait_for
from rummy_cli.training.self_play import SelfPlay

_SETS = {"two": 2, "more": MAX_PLAYERS}  # The seats that each set of networks serves.
_TURNS = 2_000_000  # The default of --turns.
_CHECKPOINT_SECONDS = 30


def main() -> None:
    """Read the command line, and train each chosen set of networks in a process of its own."""
    parser = argparse.ArgumentParser(
        "python -m rummy_cli.training",
        description="Train the networks by self-play. Run it again to continue after a stop.",
    )
    parser.add_argument("folder", type=Path, help="where the weights and checkpoints go")
    parser.add_argument("--coach", action="store_true", help="the coach's, in place of Expert's")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--players", choices=_SETS, help="train only that set")
    parser.add_argument("--turns", type=int, default=_TURNS, help="of self-play for each set")
    parser.add_argument("--start", type=Path, help="a folder of weights to carry on from")
    asked = parser.parse_args()
    sets = [seats for name, seats in _SETS.items() if asked.players in (None, name)]
    try:
        asked.folder.mkdir(parents=True, exist_ok=True)
        with process_pool(len(sets)) as pool:
            runs = [
                pool.submit(
                    train,
                    asked.folder,
                    asked.start,
                    seats,
                    asked.coach,
                    abs(asked.seed),
                    asked.turns,
                )
                for seats in sets
            ]
            for run in runs:
                wait_for(run)
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        sys.exit(f"error: {error.filename}: {error.strerror}")


def train(
    folder: Path, start: Path | None, seats: int, is_told: bool, seed: int, turns: int
) -> None:
    """Train the networks for this many seats up to `turns`, saving them in `folder` on the way.

    It continues from the seed's checkpoint if there is one, or else from the weights in `start`.
    """
    gc.disable()  # Self-play makes millions of objects and few cycles, so it collects by hand.
    weights = weights_file(folder, seats, is_told)
    checkpoint = weights.with_suffix(f".seed{seed}.checkpoint")
    if checkpoint.exists():
        run = pickle.loads(checkpoint.read_bytes())
    else:
        earlier = load_networks(weights_file(start, seats, is_told)) if start else {}
        run = SelfPlay(seats, is_told, seed, earlier)
    started, first_turn, saved = time.monotonic(), run.turns, time.monotonic()
    while run.turns < turns:
        run.train_stretch(1 - run.turns / turns)
        gc.collect()
        if time.monotonic() - saved > _CHECKPOINT_SECONDS or run.turns >= turns:
            saved = time.monotonic()
            _save(run, weights, checkpoint)
            pace = (run.turns - first_turn) / (saved - started)
            print(
                f"{weights.name}: {run.turns:,} of {turns:,} turns, {run.rounds:,} rounds, "
                f"{pace:,.0f} turns a second, {max(0, turns - run.turns) / pace / 60:.0f} min left",
                file=sys.stderr,
            )


def _save(run: SelfPlay, weights: Path, checkpoint: Path) -> None:
    """Write the weights and the checkpoint. Each is replaced whole, so a kill damages neither."""
    draft = weights.with_suffix(".tmp")
    with draft.open("wb") as file:
        save_networks(file, run.networks)
    draft.replace(weights)
    draft.write_bytes(pickle.dumps(run))
    draft.replace(checkpoint)
