"""Wine's console claims to take escape codes and then prints them, so it gets the older calls."""

import sys
from contextlib import ExitStack
from functools import cache


@cache  # Once is enough, and the cache keeps the session open.
def use_old_console_under_wine() -> ExitStack:
    """Under Wine, make prompt-toolkit use the Win32 console calls. Elsewhere, do nothing."""
    session = ExitStack()
    if sys.platform == "win32":
        import ctypes

        if hasattr(ctypes.windll.ntdll, "wine_get_version"):
            from prompt_toolkit.application import create_app_session
            from prompt_toolkit.input.win32 import ConsoleInputReader, Win32Input
            from prompt_toolkit.output.win32 import Win32Output

            keyboard = Win32Input()
            keyboard.console_input_reader = ConsoleInputReader()
            session.enter_context(create_app_session(keyboard, Win32Output(sys.stdout)))
    return session
