"""What a request may cost. docs/api.md lists these."""

MB = 1 << 20

TEXT = 1_000_000  # Characters, of a text, a grammar or a transducer's rules.
LINE = 20_000  # Characters, of a sentence, a query or a formula.
HEAD = 64 * 1024  # Bytes, of the request line and the headers.
BODY = 12 * MB  # A text of the greatest length fits, however it is escaped.
UPLOAD = 32 * MB
ANSWER = 128 * MB
SHORT, LONG = 32_000, 256_000  # Bytes, of a body. Each length of text has its own workers.
HELD = 512 * MB  # The bodies of all the open requests and their answers.
OPEN = 512  # Requests.
AT_ONCE = 16  # Running requests that may take any time.

SECONDS = 15.0  # Of a worker's time.
LONGER = 8  # The analysis of a text may take that many times as long.
SENDING = 60.0  # Seconds, for the headers or a body to come, or a megabyte of an answer to go.
MEMORY = 1024 * MB  # Of one worker.
ALL_MEMORY = 4 * MEMORY  # Of a pool's workers together.
