"""What one student, or one stranger, may take of the server."""

LOGIN_SECONDS = 120
IDLE_SECONDS = 2 * 60 * 60
SEAT_SECONDS = 15 * 60
"""How long a seat waits for a student who was cut off."""
FAREWELL_SECONDS = 20
"""How long an app has to print its last words, when a whole class ends at once."""
MEMORY_BYTES = 512 * 2**20
BACKLOG_BYTES = 128 * 2**10
"""What may wait for a client that has stopped reading, before its app is made to wait too."""
WAITING = 400
"""Connections that have not logged in yet."""
TRIES = 3
"""OpenSSH's client gives up after as many."""
WRONG_SECONDS = 1.0
GUESS_SECONDS = 0.05
LONGEST_WRONG_SECONDS = 30.0
NAME_LENGTH = 64
ANSWER_LENGTH = 120
REPORT_BYTES = 2048
REPORTS_A_SECOND = 200
ORDER_BYTES = 4 * 2**20
ORDER_CELLS = 200_000
"""The most that the teacher can send of a table that was not served from the start."""
