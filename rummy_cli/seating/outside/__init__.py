"""Bots in processes of their own, in any language. `docs/protocol.md` has what they are told.

Start with `outside_bot.py`. It writes the lines in `messages.py` to a process that `child.py`
watches. That process is the user's command, or `python_runner.py` with the user's class in it.
"""
