"""The meanings of words: case frames, qualia, semantic primes and event structures."""
