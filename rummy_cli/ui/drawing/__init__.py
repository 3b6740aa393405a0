"""Cards, tables and turns as styled text, and the console that prints it.

Start at `styled_text.py`, whose `Line` everything here returns and `console.py` prints. The table
has four drawings: `card_table.py` (painted on a `canvas.py`), `frame.py`, `brief_table.py` and
`plain_table.py`. `narration.py` tells turns and score sheets.
"""
