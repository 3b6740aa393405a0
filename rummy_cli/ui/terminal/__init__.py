"""What keeps prompt-toolkit safe on a real terminal.

Start at `signals.py`, which restores the terminal whatever signal comes. `escape_sequences.py`
keeps stray sequences from being taken as moves.
"""
