"""Plumbing that knows nothing of Rummy: errors, English, files, processes and the machine."""
