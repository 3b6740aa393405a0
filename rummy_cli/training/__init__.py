"""Making the weights of Expert by self-play: `python -m rummy_cli.training`."""
