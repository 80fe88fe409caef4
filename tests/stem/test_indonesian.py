import io
import lzma
import random

import pytest

from syntagma.core.errors import ArgumentError, ArgumentTypeError, ModelError
from syntagma.stem import IndonesianStemmer, roots


@pytest.fixture(scope="module")
def stemmer():
    return IndonesianStemmer()


@pytest.mark.parametrize(
    ("text", "stems"),
    [
        (
            "Perekonomian Indonesia sedang dalam pertumbuhan yang membanggakan",
            "ekonomi indonesia sedang dalam tumbuh yang bangga",
        ),
        (
            "menyapu memukul menulis pembelajaran buku-buku meniru-nirukannya mengecat",
            "sapu pukul tulis ajar buku tiru cat",
        ),
        ("berikan berupa mengemas pengemasan", "beri rupa kemas kemas"),
        ("mempertanggungjawabkan", "tanggung jawab"),
        ("Rp1.500,00 di kafé", "rp1.500,00 di kafé"),
        ("bekerja berenang mengetahui menertawakan petani", "kerja renang tahu tawa tani"),
        ("bukumu rumahnyalah siapakah rahmat-Nya kuambil", "buku rumah siapa rahmat ambil"),
        ("sekolah masalah mereka bertanya sekitarnya", "sekolah masalah mereka tanya sekitar"),
        ("tolong-menolong berlari-larian sebaik-baiknya buku2", "tolong lari baik buku"),
        ("kupu-kupu kupu-kupunya laki-laki anak-anak-Nya", "kupu-kupu kupu-kupu laki-laki anak"),
        ("ketidakadilan ketidakpastian menandatangani", "tidak adil tidak pasti tanda tangan"),
        ("mengupload laptopnya di-PHK server-servernya", "upload laptop phk server"),
        (
            "Bernard Diana Melbourne disney ke-2 COVID-19",
            "bernard diana melbourne disney ke-2 covid-19",
        ),
        ('"Naik -2,5%," katanya (12/3)... — $5!', "naik -2,5% kata 12/3 $5"),
        ("\0ke rumah", "ke rumah"),
        ("makanan,minuman\tanak‑anak\npem\xadbacaan", "makan minum anak baca"),
        ("Lihat https://a.id/berita, ani@b.id.", "lihat https://a.id/berita ani@b.id"),
        ("kafe\u0301 हिन्दी Jum’at", "kafe\u0301 हिन्दी jum'at"),
    ],
)
def test_stems(stemmer, text, stems):
    assert stemmer.stem(text) == stems
    assert stemmer.stem(text.upper()) == stems


def nasal(start, root):
    """The rule of the school grammars, from root to word."""
    if root[0] in "ptks":
        return start + {"p": "m", "t": "n", "k": "ng", "s": "ny"}[root[0]] + root[1:]
    nasals = {"m": "bf", "n": "cdj", "ng": "aeiough", "": "lmnrwy"}
    return start + next(n for n, letters in nasals.items() if root[0] in letters) + root


def test_undoes_derivation_of_invented_roots():
    rng = random.Random(0)
    for _ in range(150):
        root = rng.choice([*"ptksbfcdjghlmnrwy", ""]) + "".join(
            map(rng.choice, ["aou", "zv", "aou", "fx"])
        )
        r = "" if root[0] == "r" else "r"
        verb, noun = nasal("me", root), nasal("pe", root)
        words = [verb, noun, f"{verb}kan", f"{verb}i", f"{noun}an", f"be{r}{root}", f"te{r}{root}"]
        words += [f"di{root}kan", f"ke{root}an", f"mempe{r}{root}kan", f"{root}-{verb}"]
        words += [f"{verb}-{verb[2:] if root[0] in 'ptks' else root}kan", f"kebe{r}{root}an"]
        words = [word + rng.choice(["", "nya", "lah", "mu", "nyakah"]) for word in words]
        assert set(IndonesianStemmer([root], shipped=False).stem_all(words)) == {root}, words


def test_every_root_is_its_own_stem(stemmer):
    changed = {
        root for root in roots.shipped().entries if stemmer.stem(root).replace(" ", "") != root
    }
    assert {root for root in changed if "-" not in root} == set()


def test_candidates(stemmer):
    first, second = stemmer.candidates("berikan")[:2]
    assert (first[:3], second[:3]) == (("beri", "beri-kan", True), ("ikan", "ber-ikan", True))
    assert first.probability > second.probability
    assert stemmer.candidates("Xanadu") == [("xanadu", "xanadu", False, 1)]
    assert stemmer.candidates("") == []
    with pytest.raises(ArgumentError, match="2 words"):
        stemmer.candidates("dua kata")


def test_steps(stemmer):
    assert stemmer.steps("Menuliskannyalah buku-buku") == [
        ("particle", "-lah", "menuliskannya"),
        ("possessive", "-nya", "menuliskan"),
        ("suffix", "-kan", "menulis"),
        ("prefix, restoring t", "men-", "tulis"),
        ("root", "", "tulis"),
        ("repetition", "-buku", "buku"),
        ("root", "", "buku"),
    ]


def test_stem_steps_and_candidates_agree(stemmer):
    rng = random.Random(0)
    pieces = "me meng pe per ber di ke se tulis ikan rata kas an kan i nya lah - - 2".split()
    for _ in range(3000):
        word = (
            "".join(rng.choices(pieces, k=rng.randint(1, 6))).replace("--", "-").strip("-") or "a"
        )
        if "--" not in word:
            found = stemmer.candidates(word)
            assert found[0].stem == stemmer.steps(word)[-1][2] == stemmer.stem(word), word
            assert sum(each.probability for each in found) == pytest.approx(1)


def test_own_roots(stemmer):
    own = IndonesianStemmer(io.StringIO("Berikan\r\n\r\nalih daya\r\n"))
    assert own.stem("berikan mengalihdayakan menulis") == "berikan alih daya tulis"
    assert stemmer.stem("berikan") == "beri"
    assert IndonesianStemmer(["ikan"], shipped=False).stem("berikan") == "ikan"
    with pytest.raises(ArgumentTypeError, match="list of roots"):
        IndonesianStemmer("roots.txt")


def test_long_input(stemmer):
    for word in ["me" * 100_000 + "nya", "a" + "-nya" * 100_000]:
        assert stemmer.stem(word) == word
    assert stemmer.stem("membaca " * 100_000) == " ".join(["baca"] * 100_000)


def test_a_damaged_dictionary(tmp_path):
    (tmp_path / "id.roots").write_bytes(roots.SHIPPED.read_bytes()[:-100])
    with pytest.raises(ModelError, match="damaged"):
        roots.Dictionary.load(tmp_path / "id.roots")


def test_errors_against_a_treebank(stemmer, data_folder):
    with lzma.open(data_folder / "ud/id_gsd-dev.conllu.xz", "rt", encoding="utf-8") as stream:
        rows = [line.split("\t") for line in stream if line.partition("\t")[0].isdigit()]
    errors = sum(stemmer.stem(row[1]) != row[2].lower() for row in rows if row[3] != "PUNCT")
    assert errors < 900  # PySastrawi 1.2.1 makes 1,065.


def test_a_text_has_the_stems_of_its_words():
    rng, stem = random.Random(0), IndonesianStemmer().stem
    parts = ["anak", "tulis", "menulis", "tandatangan", "Buku,", "zzz", "...", " ", " ", " ", "\n"]
    for _ in range(2000):
        text = "".join(rng.choices(parts, k=8)) + " anak" + rng.choice(["", " "])
        assert stem(text) == " ".join(stem(word) for word in text.split() if word.strip("."))
