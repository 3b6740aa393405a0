"""Seating a player: from a SEAT word to a bot, whether ours or somebody else's.

Start with `bot_factory.py`, which reads the word and makes the bot. `game_setup.py` names the
players and deals, and `seats.py` supplies bots for game after game. A user's Python class is loaded
and guarded by `custom.py`, and `outside/` runs a bot in a process of its own.

`custom.py` imports `public/view.py`, and that is the only import in the package that runs upward.
It follows from the public API: a bot gets a `View`, which samples a `Game`, which seats bots.
"""
