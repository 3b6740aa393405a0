"""Making Expert's and the coach's weights by self-play: `python -m rummy_cli.training`.

Start with `self_play`, which plays many games in step and teaches the networks from each turn.
`training_game` is one of those games, and `tables` picks its rules, its score and its opponents.
`emphasis` weighs the tables, `gradients` has the optimiser, and `command` the command line.
docs/expert.md explains the method.
"""
