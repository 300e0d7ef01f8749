"""What one student, or one stranger, may take of the server."""

LOGIN_SECONDS = 120
IDLE_SECONDS = 2 * 60 * 60
MEMORY_BYTES = 512 * 2**20
BACKLOG_BYTES = 128 * 2**10
"""What may wait for a client that has stopped reading, before its app is made to wait too."""
WAITING = 400
"""Connections that have not logged in yet."""
TRIES = 5
WRONG_SECONDS = 1.0
GUESS_SECONDS = 0.05
