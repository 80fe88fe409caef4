"""`syntagma serve`: a page in the browser, over a JSON API. It needs the `serve` extra.

The server only moves bytes. Each endpoint is a plain function, which a worker process runs.
"""
