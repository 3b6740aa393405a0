"""The built-in bots. A bot is given its seat's `View`, and returns one move.

Start with `roster`, which declares every level. `levels` has Easy, Normal and Hard, and `rival` has
the bot that plays at any rating. They share the rules of thumb in `tactics`. `expert` is the level
that learned by self-play. `borrowing` mixes two bots, for `simulate --why`.
"""
