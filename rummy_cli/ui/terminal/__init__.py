"""Running prompt-toolkit safely: signals, Ctrl-C and escape sequences."""
