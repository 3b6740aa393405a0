"""Plumbing that any other package may use. It knows nothing of Rummy's rules.

errors          The exceptions whose messages are fit to show to a user.
wording         Helpers for writing those and other messages in English.
files           Writing files safely, and locking them.
interrupts      Holding Ctrl-C back during work that must be finished.
machine         The build, the cores and the settings of this process.
process_pool    Worker processes that are always cleaned up.
extras          What to tell a user who lacks an optional dependency.
"""
