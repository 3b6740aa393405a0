"""The front ends that take typed lines: `prompt.py` for a person, and `script.py` for a pipe.

Start at `prompt.py`. Both print through `printer.py`. A person's lines are read by
`line_editor.py`, with Tab served by `completion.py`.
"""
