"""The Expert level: networks learned by self-play, and a search over the draw.

Start with `search`, which weighs one decision for `bot` and for the coach. It lists its options
with `plays`, and asks the networks through `evaluator`. `features` writes the networks' inputs.
A `matchup` says whom the seat faces (`styles`) and what it plays for (`aims`).
`beliefs` and `likely_hands` are about the hidden cards. `counting` and `stakes` turn a round's
result into a chance of winning the game. docs/expert.md explains the method.
"""

from rummy_cli.support.interrupts import interrupt_gate

# Whatever needs numpy comes through here first. Once broken off, numpy cannot be loaded again.
with interrupt_gate() as _gate:
    _gate.close()
    import numpy  # noqa: F401

    _gate.open()
