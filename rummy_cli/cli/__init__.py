"""The `rummy` command line. Each subcommand reads its options, calls one function and prints.

Start at `main.py`, which lists the subcommands and their modules. `options.py` and `display.py`
have the options that several share, and `error_messages.py` turns an error into an exit status.
"""
