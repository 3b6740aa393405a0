"""Plumbing that any other package may use. Each module stands by itself.

errors          The exceptions whose messages are fit to show to a user.
wording         Helpers for writing those and other messages in English.
files           Writing files safely, and locking them.
machine         The build, the cores and the settings of this process.
process_pool    Worker processes that are always cleaned up.
extras          What to tell a user who lacks an optional dependency.
"""
