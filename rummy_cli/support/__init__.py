"""Plumbing that any other package may use. It knows nothing of Rummy's rules.

errors          The exceptions whose messages are fit to show to a user.
wording         Helpers for writing those and other messages in English.
files           Writing files safely, and locking them.
csv_file        A CSV that is written as a run goes on.
interrupts      Holding Ctrl-C back during work that must be finished.
machine         The build, the cores and the settings of this process.
process_pool    Worker processes that are always cleaned up.
installation    What to tell a user who lacks an extra, or a compiled build.
log             Warnings from code that has no screen.
"""
