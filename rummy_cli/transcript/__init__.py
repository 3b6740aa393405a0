"""Transcripts: a game as the text of a `.rummy` file, and back. See docs/transcripts.md.

Start with `writer`, which is short and shows the format, and then `reader`.

writer          A game to text.
reader          A file or a text to a game, by playing every move through the engine.
text_lines      Bytes to numbered lines, in any encoding.
header          The lines above the first round, read and written.
deal_lines      The lines that deal a round, as they are read.
positions       The name of a position, as FILE:LINE.
tags            The `x-` lines, which keep what the format has no other place for.
continuation    The growing text of a game in progress, which keeps what a person typed.
"""
