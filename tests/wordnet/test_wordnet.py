import json
import math
import pickle
import random
from itertools import product

import numpy as np
import pytest

import syntagma as sg
from syntagma.wordnet import WordNetError
from syntagma.wordnet.names import RELATIONS


def names(found):
    return [each.name() for each in found]


@pytest.fixture(scope="module")
def brown(nltk_file):
    nltk_file("corpora/wordnet_ic")
    return sg.corpus.wordnet_ic.ic("ic-brown.dat")


@pytest.fixture(scope="module")
def sample(wn):
    return random.Random(0).sample(list(wn.all_synsets()), 1500)


@pytest.fixture(scope="module")
def peer(wn):
    """NLTK's synset for one of ours. Its releases number satellites in two ways."""
    theirs = pytest.importorskip("nltk.corpus").wordnet
    return lambda synset: theirs.synset_from_pos_and_offset(synset.pos(), synset.offset())


def test_computer(wn):
    first, _ = found = wn.synsets("computer")
    assert names(found) == ["computer.n.01", "calculator.n.01"]
    assert (len(first.lemmas()), first.examples()) == (6, [])
    assert names(first.hypernyms()) == ["machine.n.01"]
    assert len(first.hyponyms()) == 10
    assert sum(len(kind.lemmas()) for kind in first.hyponyms()) == 21
    car, vehicle = wn.synset("car.n.01"), wn.synset("vehicle.n.01")
    assert car.lowest_common_hypernyms(vehicle) == [vehicle]


def test_relations(wn):
    (car,), tree = wn.synsets("motorcar"), wn.synset("tree.n.01")
    assert (car.name(), len(car.hyponyms()), len(car.hypernym_paths())) == ("car.n.01", 31, 2)
    assert len(tree.part_meronyms()) == 5
    assert names(tree.substance_meronyms()) == ["heartwood.n.01", "sapwood.n.01"]
    assert names(tree.member_holonyms()) == ["forest.n.01"]
    assert names(wn.synset("walk.v.01").entailments()) == ["step.v.01"]
    hand, body = wn.synset("hand.n.01"), wn.synset("body.n.01")
    assert body not in hand.part_holonyms()
    assert body in hand.closure(lambda synset: synset.part_holonyms())
    assert wn.synset("wolf.n.01") in wn.synset("dog.n.01").co_hyponyms()


@pytest.mark.parametrize(
    ("word", "opposite", "kind"),
    [
        ("buy", "sell", "converse"),
        ("aunt", "uncle", "complementary"),
        ("ascended", "descend", "reverse"),
        ("hot", "cold", "gradable"),
        ("buckle", "unbuckle", "reverse"),
        ("toxic", "nontoxic", "complementary"),
        ("heaviness", "lightness", "gradable"),
        ("believe", "disbelieve", ""),
    ],
)
def test_opposites(wn, word, opposite, kind):
    assert (opposite, kind) in [row[1:] for row in wn.opposites(word)]


def test_similarities(wn, brown):
    whale, dog, cat = map(wn.synset, ["right_whale.n.01", "dog.n.01", "cat.n.01"])
    for name, links in {"minke_whale": 4, "orca": 6, "tortoise": 13, "novel": 23}.items():
        assert whale.path_similarity(wn.synset(f"{name}.n.01")) == 1 / links
    found = [dog.wup_similarity(cat), dog.lch_similarity(cat)]
    found += [dog.res_similarity(cat, brown), wn.lin_similarity(dog, cat, brown)]
    assert found == pytest.approx([0.8571, 2.0281, 7.9117, 0.8768], abs=1e-4)
    run, travel = wn.synset("run.v.01"), wn.synset("travel.v.01")
    assert run.wup_similarity(travel) == travel.wup_similarity(run) == 0.5
    assert run.path_similarity(wn.synset("eat.v.01"), simulate_root=False) is None


def test_wu_palmer_is_symmetric_and_one_only_for_the_same(wn, sample):
    chosen = {*sample, wn.synset("apple.n.01"), wn.synset("dog.n.01")}
    matrix = wn.similarity_matrix(chosen)
    assert (matrix == matrix.T).all()
    assert ((matrix == 1) == np.eye(len(chosen))).all()


def test_wu_palmer_by_its_definition(wn):
    people = list(wn.synset("person.n.01").closure(sg.wordnet.Synset.hyponyms))
    for a, b in product(random.Random(1).sample(people, 20), repeat=2):
        scores = []
        for lowest in a.lowest_common_hypernyms(b):
            twice = 2 * max(map(len, lowest.hypernym_paths()))
            links = a.shortest_path_distance(lowest) + b.shortest_path_distance(lowest)
            scores.append(twice / (twice + links))
        assert a.wup_similarity(b) == max(scores)


@pytest.mark.parametrize("measure", ["path", "lch", "wup", "res", "jcn", "lin"])
def test_a_matrix_has_each_pairs_value(wn, brown, sample, measure):
    rows, columns = sample[:25], sample[20:40]
    matrix = wn.similarity_matrix(rows, names(columns), measure=measure, ic=brown)
    more = [brown] * (measure in ("res", "jcn", "lin"))
    for (i, a), (j, b) in product(enumerate(rows), enumerate(columns)):
        try:
            assert matrix[i, j] == getattr(a, f"{measure}_similarity")(b, *more)
        except WordNetError:
            assert math.isnan(matrix[i, j])


def test_synsets_and_lemmas_are_nltks(sample, peer):
    def places(synsets):
        return sorted((synset.offset(), synset.pos()) for synset in synsets)

    for ours in sample:
        theirs = peer(ours)
        for name in "lemma_names lexname frame_ids min_depth max_depth".split():
            assert getattr(ours, name)() == getattr(theirs, name)()
        assert ours.pos() == "s" or ours.name() == theirs.name()
        if '"-' not in ours.gloss().replace(" ", "") and ours.gloss().endswith('"'):
            assert ours.definition().split(";")[0] == theirs.definition().split(";")[0].strip(":, ")
        assert ours.gloss().count('"') % 2 or ours.examples() == theirs.examples()
        assert sorted(map(places, ours.hypernym_paths())) == sorted(
            map(places, theirs.hypernym_paths())
        )
        for name in list(RELATIONS)[:22]:
            assert places(ours.related(name)) == places(getattr(theirs, name)())
        for a, b in zip(ours.lemmas(), theirs.lemmas(), strict=True):
            assert (a.key(), a.frame_strings()) == (b.key(), b.frame_strings())
            for name in list(RELATIONS)[:25]:
                assert [x.key() for x in a.related(name)] == [x.key() for x in getattr(b, name)()]


def test_five_similarities_are_nltks(sample, peer, brown):
    content = pytest.importorskip("nltk.corpus").wordnet_ic.ic("ic-brown.dat")
    for pos in "nv":
        some = [synset for synset in sample if synset.pos() == pos][:14]
        for a, b in product(some, repeat=2):
            for name in "path_similarity", "lch_similarity":
                assert getattr(a, name)(b) == pytest.approx(getattr(peer(a), name)(peer(b)))
            for name in "res_similarity", "jcn_similarity", "lin_similarity":
                expected = getattr(peer(a), name)(peer(b), content)
                assert getattr(a, name)(b, brown) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("form", "pos", "base"),
    [
        ("was", None, "be"),
        ("has", None, "have"),
        ("Dogs", None, "dog"),
        ("dined", "v", "dine"),
        ("churches", "NNS", "church"),
        ("aardwolves", "NOUN", "aardwolf"),
        ("looked up", "v", "look_up"),
        ("strives", None, "strive"),
        ("hardrock", "r", None),
        ("dog", "DT", None),
        ("", None, None),
    ],
)
def test_morphy(wn, form, pos, base):
    assert wn.morphy(form, pos) == base


def test_a_word_is_no_plural_of_an_abbreviation(wn):
    assert {synset.pos() for synset in wn.synsets("was")} == {"v"}
    assert wn.synset("gallium.n.01") not in wn.synsets("gas")
    assert wn.synset("bos.n.01") not in wn.synsets("boss")
    assert wn.synset("ad.n.01") in wn.synsets("ads")


def test_keys_offsets_and_names_lead_back(wn, sample):
    for synset in sample[:300]:
        assert wn.synset(synset.name()) == wn.of2ss(wn.ss2of(synset)) == synset
        for lemma in synset.lemmas():
            assert wn.lemma_from_key(lemma.key()).synset() == synset
            assert pickle.loads(pickle.dumps(lemma)) == lemma
    assert wn.lemma("dog.n.01.dog").count() == 42
    assert wn.lemma("above.s.01.above").count() == 13


def test_a_synset_pickles(wn):
    owl = wn.synset("owl.n.01")
    loaded = pickle.loads(pickle.dumps(owl))
    assert (loaded, loaded.hypernyms()) == (owl, owl.hypernyms())


def test_other_languages(wn, nltk_file):
    nltk_file("corpora/omw-1.4")
    dog = wn.synset("dog.n.01")
    assert wn.synsets("Chien", lang="fra")[0] == wn.synsets("犬", "n", "ja")[0] == dog
    assert dog.lemma_names("fra") == ["canis_familiaris", "chien"]
    assert dog.examples("jpn") == ["その犬は一晩中吠えた"]
    assert wn.lemmas("chien", lang="fra")[0].synset() == dog
    assert {"eng", "ita", "ita_iwn", "ind"} <= set(wn.langs())
    with pytest.raises(WordNetError, match="Did you mean fra"):
        wn.synsets("chien", lang="fran")


def test_version_31_takes_resources_made_for_30(wn, nltk_file, brown):
    nltk_file("corpora/wordnet31")
    newer = sg.corpus.wordnet31
    dog, cat = newer.synset("dog.n.01"), newer.synset("cat.n.01")
    assert (newer.get_version(), dog.offset()) == ("3.1", 2086723)
    assert "chien" in dog.lemma_names("fra")
    assert dog.res_similarity(cat, brown) == pytest.approx(7.9117, abs=1e-4)
    with pytest.raises(WordNetError, match="another WordNet"):
        dog.path_similarity(wn.synset("cat.n.01"))


def test_information_content_from_words(wn):
    content = wn.ic(["poodles", "beagle", "giraffe", "giraffe"], smoothing=0)
    poodle, beagle = wn.synset("poodle.n.01"), wn.synset("beagle.n.01")
    assert poodle.res_similarity(beagle, content) == pytest.approx(math.log(2))
    assert poodle.lin_similarity(beagle, pickle.loads(pickle.dumps(content))) == pytest.approx(0.5)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("dog.n.99", "dog.n.01 or dog.n.07"),
        ("dog.n.00", "dog.n.01"),
        ("dogs.n.01", "dog.n.01"),
        ("dog", "dog.n.01"),
        ("computre.n.01", "computer.n.01"),
        ("quickly.v.01", "quickly.r.01"),
        ("\ud800" * 9, "Write a name like"),
    ],
)
def test_unknown_names_suggest_near_ones(wn, name, message):
    with pytest.raises(WordNetError, match=message):
        wn.synset(name)


def test_bad_arguments(wn, brown):
    dog, good = wn.synset("dog.n.01"), wn.synset("good.a.01")
    for call, message in [
        (lambda: wn.synsets(["dog"]), "expected text"),
        (lambda: wn.synsets("dog", "nown"), "no part of speech"),
        (lambda: wn.lemma("dog.n.01.cat"), "It has dog, domestic_dog"),
        (lambda: wn.lemma_from_key("dog%1:05:01::"), "dog%1:05:00::"),
        (lambda: dog.wup_similarity("cat"), "expected a Synset"),
        (lambda: dog.lch_similarity(good), "one part of speech"),
        (lambda: good.res_similarity(good, brown), "no counts"),
        (lambda: wn.similarity_matrix([dog], measure="lin"), "needs an information content"),
        (lambda: wn.similarity_matrix([dog] * 40_000), "at most"),
    ]:
        with pytest.raises(sg.SyntagmaError, match=message):
            call()


def test_define(wn, syntagma):
    done = syntagma("define", "Ascended", "--pos", "verb")
    assert done.stdout.startswith("ascend.v.01  ascend, go up\n  travel up")
    assert "opposite: descend" in done.stdout
    records = json.loads(syntagma("define", "hot", "dogs", "--format", "json").stdout)
    assert [record["name"] for record in records] == names(wn.synsets("hot_dog"))
    assert syntagma("define", "dog.n.01", "--format", "svg").stdout.startswith("<svg")
    done = syntagma("define", "recieve")
    assert (done.returncode, done.stdout) == (1, "")
    assert "Did you mean receive" in done.stderr


def test_no_module_hides_a_function(wn):
    from syntagma import wordnet

    assert wordnet.opposites("good") == wordnet.opposites("good") == wn.opposites("good")


def test_lemmas_of_other_languages_are_values(wn, nltk_file):
    nltk_file("corpora/omw-1.4")
    dog = wn.synset("dog.n.01")
    first, second = dog.lemmas("fra")[:2]
    assert first == pickle.loads(pickle.dumps(first)) != second
    assert (first.lang(), first.key(), first.count(), first.antonyms()) == ("fra", None, 0, [])
    assert sorted([dog.lemmas()[0], first]) == [first, dog.lemmas()[0]]
