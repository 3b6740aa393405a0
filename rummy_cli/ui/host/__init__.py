"""The SSH side of a hosted table, which brings each guest's terminal to a seat.

Start at `server.py`, which listens, checks a guest's code and asks the table for the seat. It hands
the guest to `guest_terminal.py`, which runs the usual front ends over the connection, with commands
slowed by `throttle.py`. `credentials.py` makes the codes and the host key, and `invitation.py` says
how to join. What happens at the table is in `sitting/hosted_table.py`.

The server has one thread, and each guest's front end has another, so nobody can hold up the rest.
"""
