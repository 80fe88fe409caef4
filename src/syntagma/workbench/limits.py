"""What a request may cost. docs/api.md lists these."""

MB = 1 << 20

TEXT = 1_000_000  # Characters, of a text, a grammar or a transducer's rules.
LINE = 20_000  # Characters, of a sentence, a query or a formula.
BODY = 12 * MB  # A text of the greatest length fits, however it is escaped.
UPLOAD = 32 * MB
ANSWER = 128 * MB
HELD = 256 * MB  # The bodies of all the requests that are open.
OPEN = 512  # Requests.

SECONDS = 15.0  # Of a worker's time.
LONG = 8  # A long text may take that many times as long.
SENDING = 60.0  # Seconds, for a body to arrive.
MEMORY = 1024 * MB  # Of one worker.
ALL_MEMORY = 4 * MEMORY  # Of a pool's workers together.
