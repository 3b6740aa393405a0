"""The Expert level: networks learned by self-play, and a search over the draw.

Start with `search`, which weighs one decision for `bot` and for the coach. It lists its options
with `plays`, and asks the networks through `evaluator`. `features` writes the networks' inputs.
A `matchup` says whom the seat faces (`styles`) and what it plays for (`aims`).
`beliefs` and `likely_hands` are about the hidden cards. `counting` and `stakes` turn a round's
result into a chance of winning the game. docs/expert.md explains the method.
"""

from rummy_cli.support.interrupts import ctrl_c_held_back

# Whatever needs numpy comes through here first. Once broken off, numpy cannot be loaded again.
with ctrl_c_held_back():
    import numpy  # noqa: F401
