import random
import tarfile

import pytest

_PIECES = """
    a e i o u y y b c d l s t w x z n g r ll ss zz tt yy é ñ ' - 1 ß ies ied eed ed ing at bl iz
    sses ational tional enci anci izer abli bli alli entli eli ousli ization ation ator alism
    iveness fulness ousness aliti iviti biliti fulli logi icate ative alize iciti ical ful ness
    al ance ence er ic able ible ant ement ment ent sion tion ou ism ate iti ous ive ize
    ly ia um ish ship kilo Y S ING É sky news
""".split()


@pytest.fixture(scope="session")
def invented_words():
    """Strings of endings and awkward letters, which reach rules that real words do not."""
    rng = random.Random(0)
    return ["".join(rng.choices(_PIECES, k=rng.randint(0, 5))) for _ in range(20_000)]


@pytest.fixture(scope="session")
def vocabulary(data_folder):
    """Return the words of one of Snowball's vocabularies, and their stems."""
    with tarfile.open(data_folder / "stem/snowball.tar.xz") as archive:
        files = {m.name.lstrip("./"): archive.extractfile(m).read() for m in archive if m.isfile()}
    return lambda language: [
        files[f"{language}/{name}.txt"].decode().split("\n")[:-1] for name in ("voc", "output")
    ]
