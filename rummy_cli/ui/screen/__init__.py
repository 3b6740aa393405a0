"""The full-screen modes: key mode and the replay viewer."""
