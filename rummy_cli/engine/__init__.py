"""The rules of Rummy. Knows nothing of files, the terminal or bots. Seats count from 0."""
