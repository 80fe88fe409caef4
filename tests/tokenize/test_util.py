import pytest

from syntagma.tokenize.util import align_tokens


def test_each_token_is_found_after_the_last():
    assert align_tokens(["a", "", "ab", "a"], "a ab, a") == [(0, 1), (1, 1), (2, 4), (6, 7)]
    with pytest.raises(ValueError, match="token 2: 'a' is not in the text after offset 3"):
        align_tokens(["b", "a"], "a b")
