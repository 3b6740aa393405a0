"""The game as numbers, for reinforcement learning. `rummy_cli.pettingzoo` is its public face."""
