"""The Expert level: networks learned by self-play, and a search over the draw.

Start with `search`, which weighs one decision for `bot` and for the coach. It lists its options
with `plays`, and asks the networks through `evaluator`. `features` writes the networks' inputs.
`beliefs` and `likely_hands` are about the hidden cards. `counting` and `stakes` turn a round's
result into a chance of winning the game. docs/expert.md explains the method.
"""
