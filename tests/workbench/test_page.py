"""The page, in real Chromium, against a real server."""

import shutil
from urllib.parse import urlencode

import pytest

from syntagma.query import CorpusIndex

playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect

PATIENCE = 60_000  # Milliseconds. A worker's first request loads its models.
BROWSERS = ("chromium", "chromium-browser", "google-chrome")
MARKUP = "<img/src=x/id=injected>"
# What each view shows of its first example.
OPENINGS = {
    "analyse": "Verma",
    "grammar": "(S (NP I)",
    "corpus": "river",
    "words/wordnet": "carnivore.n.01",
    "words/transducer": "fox+PL",
    "logic/proof": "The goal follows",
    "logic/formula": "farmer(x)",
    "logic/story": "Every dog barks.",
    "api": "curl http://",
}
SCRIPTS = {
    "Devanagari": ("लड़की किताब पढ़ती", "ltr"),
    "Chinese": ("猎人 喜欢 狗", "ltr"),
    "Arabic": ("قرأ الولد الكتاب", "rtl"),
}


class Workbench:
    """A tab, driven by what a user sees: roles and labels."""

    def __init__(self, page, url):
        self.page, self.url = page, url
        self.press = page.keyboard.press
        self.output = page.locator(".output")

    def open(self, route, **state):
        self.follow(f"{self.url}/#{route}?{urlencode(state)}")

    def follow(self, link):
        self.page.goto(f"{self.url}/health")  # So that the page loads afresh.
        self.page.goto(link)
        self.settle()

    def settle(self):
        expect(self.output).to_have_attribute("aria-busy", "false")

    def field(self, label):
        return self.page.get_by_label(label, exact=True)

    def click(self, name, role="button"):
        self.page.get_by_role(role, name=name, exact=True).first.click()
        self.settle()

    def shows(self, text):
        expect(self.output).to_contain_text(text)

    def tabs(self):
        """Visit each tab of results, or stay once if there are none."""
        for name in self.page.get_by_role("tab").all_inner_texts() or [None]:
            if name:
                self.click(name, "tab")
            yield name

    def is_answered(self):
        return not self.page.locator(".output .empty, .notice.bad, [aria-invalid]").count()

    def overflow(self):
        return self.page.locator("html").evaluate("root => root.scrollWidth - root.clientWidth")

    def download(self, act):
        with self.page.expect_download() as started:
            act()
        return started.value.path().read_text("utf-8")

    def upload(self, name, data):
        file = {"name": name, "mimeType": "application/octet-stream", "buffer": data}
        self.page.locator("[type=file]").set_input_files(file)


@pytest.fixture(scope="module")
def page():
    program = next(filter(None, map(shutil.which, BROWSERS)), None)
    if not program:
        pytest.skip("the page's tests need Chromium on the PATH")
    expect.set_options(timeout=PATIENCE)
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=program, args=["--disable-gpu"])
        yield browser.new_page(permissions=["clipboard-read", "clipboard-write"])
        browser.close()


@pytest.fixture
def bench(page, server):
    """Any test fails if its page throws, breaks its content policy, or asks another site."""
    faults = []
    listeners = {
        "pageerror": lambda error: faults.append(error),
        "console": lambda x: "Content Security Policy" in x.text and faults.append(x.text),
        "request": lambda x: x.url.startswith("http://127.0.0.1:") or faults.append(x.url),
    }
    page.set_default_timeout(PATIENCE)
    page.set_viewport_size({"width": 1200, "height": 800})
    for event, listener in listeners.items():
        page.on(event, listener)
    yield Workbench(page, server.url)
    for event, listener in listeners.items():
        page.remove_listener(event, listener)
    assert not faults


@pytest.mark.parametrize("route", OPENINGS)
def test_a_view_opens_on_an_example_and_fits_a_phone(bench, route, request):
    if route in ("analyse", "words/wordnet"):
        request.getfixturevalue("wn")
    bench.page.set_viewport_size({"width": 375, "height": 700})
    bench.open(route)
    bench.shows(OPENINGS[route])
    for tab in bench.tabs():
        assert bench.is_answered(), tab
        assert bench.overflow() == 0, tab


@pytest.mark.parametrize("route", [route for route in OPENINGS if route != "api"])
def test_every_example_works(bench, route, request):
    if route in ("analyse", "words/wordnet"):
        request.getfixturevalue("wn")
    bench.open(route)
    examples = bench.page.get_by_role("group", name="Examples").get_by_role("button").all()
    assert len(examples) > 2
    for example in examples:
        example.dispatch_event("click")
        bench.settle()
        assert bench.is_answered(), example.inner_text()
        fails = "No parse" in (text := bench.output.inner_text()) or "No path" in text
        assert fails == (example.inner_text() == "No parse"), example.inner_text()


def test_a_copied_link_restores_the_view(bench):
    grammar = "S -> S S | 'a' | '&#%+'\n" + "# A long link is compressed.\n" * 100
    bench.open("grammar")
    bench.field("Grammar").fill(grammar)
    bench.field("Sentence").fill("a &#%+ a a")
    bench.click("Parse")
    bench.click("Last parse")
    shown = bench.output.inner_text()
    bench.click("Copy a link to this view")
    expect(bench.page.locator("#toast")).to_contain_text("Link copied")
    link = bench.page.evaluate("navigator.clipboard.readText()")
    assert len(link) < len(grammar) / 5

    bench.follow(link)
    assert bench.field("Grammar").input_value() == grammar
    assert bench.field("Parse").input_value() == "5"
    assert bench.output.inner_text() == shown

    bench.follow(link[:-20])
    expect(bench.page.locator("#toast")).to_contain_text("cut short")
    bench.shows(OPENINGS["grammar"])


def test_the_address_and_the_history_follow_the_view(bench):
    bench.open("logic/proof")
    bench.click("Countermodel")
    bench.page.wait_for_url("**goal=*")
    bench.page.reload()
    bench.shows("Domain")
    bench.page.go_back()
    bench.shows("The goal follows")


def test_a_file_is_read_and_its_analysis_is_exported(bench):
    bench.open("analyse")
    bench.upload("notes.txt", "The café is “open”. ".encode("utf-16"))
    bench.shows("café")
    bench.page.get_by_text("Export", exact=True).click()
    assert "\n2\tcafé\t" in bench.download(lambda: bench.click("CoNLL-U"))
    assert "café" in bench.download(lambda: bench.click("Dependency tree 1: save as SVG"))

    bench.upload("broken.pdf", b"%PDF-1.7 and no more")
    expect(bench.page.locator(".complaint").first).to_contain_text("broken.pdf")
    assert "café" in bench.field("Text").input_value()


def test_a_long_text_has_pages(bench):
    bench.open("analyse", text="\n\n".join(f"We saw {n} owls." for n in range(101, 126)))
    bench.click("Last page")
    bench.shows("125")
    assert bench.page.locator(".sentences .count").all_inner_texts() == [*map(str, range(21, 26))]


def test_a_fault_in_a_grammar_is_marked_in_place(bench):
    bench.open("grammar", sentence="Sam sleeps")
    editor = bench.field("Grammar")
    editor.fill("S -> 'Sam' vpp\nvp -> 'sleeps'")
    expect(bench.page.locator(".copy mark")).to_have_text(["S", "vpp", "vp"])
    assert "column 1: vp is unreachable" in bench.page.locator(".findings").inner_text()
    bench.click("Line 1, column 12")
    assert editor.evaluate("area => area.selectionStart") == 11
    bench.press("ArrowRight")
    bench.press("Delete")
    bench.shows("(S Sam (vp sleeps))")
    assert not bench.page.locator(".copy mark").count()


def test_a_failed_sentence_is_explained_and_mended(bench):
    bench.open("grammar", sentence="I saw a brid")
    assert bench.output.locator(".ribbon mark").inner_text() == "brid"
    bench.click("Use bird")
    bench.shows("(N bird)")


def test_billions_of_parses_are_counted_and_paged(bench):
    bench.open("grammar", sentence="I saw a bird" + " on the roof" * 19, parse=11)
    expect(bench.page.get_by_role("group", name="Parses")).to_contain_text("of 6,564,120,420")
    eleventh = bench.output.inner_text()
    tree = bench.output.locator(".scroll > svg")
    assert tree.bounding_box()["width"] <= bench.output.bounding_box()["width"]
    bench.click("Parse tree: fit to the width")
    bench.click("Previous parse")
    assert bench.output.inner_text() != eleventh
    assert tree.bounding_box()["width"] > bench.output.bounding_box()["width"]


def test_every_algorithm_steps_forward_and_back(bench):
    grammar = "S -> NP VP\nNP -> 'Sam' | 'owls'\nVP -> V NP\nV -> 'feeds'"
    bench.open("grammar", grammar=grammar, sentence="Sam feeds owls", tab="steps")
    algorithms = bench.field("Algorithm").locator("option").all_inner_texts()
    assert {"earley", "cky", "lalr"} < set(algorithms)
    for name in algorithms:
        bench.field("Algorithm").select_option(label=name)
        bench.settle()
        seen = []
        for key in ("ArrowRight", "ArrowLeft", "End", "Home"):
            bench.press(key)
            bench.settle()
            seen.append(bench.output.inner_text())
        second, first, last, again = seen
        assert len({first, second, last}) == 3, name
        assert again == first, name


def test_a_corpus_is_queried(bench, server):
    total = server.ask("/api/corpus/concordance", query="the")["total"]
    bench.open("corpus")
    bench.field("Query").fill('[lemma="be"')
    bench.press("Enter")
    expect(bench.field("Query")).to_have_attribute("aria-invalid", "true")
    bench.field("Query").fill("the")
    bench.press("Enter")
    expect(bench.page.locator(".summary")).to_contain_text(f"{total} matches")
    assert {text.lower() for text in bench.output.locator("mark").all_inner_texts()} == {"the"}


def test_wordnets_graph_is_walked_by_keyboard(bench, wn):
    bench.open("words/wordnet")
    node = bench.output.locator("svg").get_by_role("button", name="carnivore.n.01")
    node.press("Enter")
    bench.shows(wn.synset("carnivore.n.01").definition())
    expect(node).to_be_focused()


def test_words_opens_on_the_transducer_without_wordnet(bench):
    bench.page.route("**/api/info", lambda route: route.fulfill(json={"wordnet": False}), times=1)
    bench.open("words")
    assert OPENINGS["words/transducer"] in bench.output.inner_text()


def test_the_api_page_sends_its_example(bench):
    bench.open("api", path="/api/logic/prove")
    bench.click("Send")
    bench.shows('"status": "valid"')


def test_the_keyboard_alone_is_enough(bench):
    def tab_to(target):
        for _ in range(40):
            bench.press("Tab")
            if target.evaluate("element => element === document.activeElement"):
                return
        pytest.fail(f"Tab never reaches {target}")

    bench.open("analyse")
    tab_to(bench.page.get_by_role("link", name="Grammar lab"))
    bench.press("Enter")
    bench.shows(OPENINGS["grammar"])
    tab_to(bench.field("Sentence"))
    bench.page.keyboard.type("Sam fed a bird on a roof")
    bench.press("Enter")
    bench.shows("(S (NP Sam)")
    tab_to(bench.page.get_by_role("button", name="Next parse"))
    bench.press("Space")
    expect(bench.field("Parse")).to_have_value("2")
    tab_to(bench.page.get_by_role("tab", name="Parses"))
    bench.press("ArrowRight")
    expect(bench.page.get_by_role("tab", name="Steps")).to_be_focused()
    expect(bench.field("Step")).to_have_value("1")


def test_pictures_follow_dark_mode(bench):
    def is_light(selector, style):
        script = f"element => getComputedStyle(element).{style}.match(/\\d+/g).slice(0, 3)"
        return min(map(int, bench.page.locator(selector).last.evaluate(script))) > 128

    def ground_and_ink():
        return is_light(".results", "backgroundColor"), is_light(".picture text", "fill")

    bench.page.emulate_media(color_scheme="dark")
    bench.open("grammar")
    assert ground_and_ink() == (False, True)
    bench.click("Dark mode")
    bench.page.reload()
    bench.settle()
    assert ground_and_ink() == (True, False)
    bench.click("Dark mode")
    assert ground_and_ink() == (False, True)


@pytest.mark.parametrize(("sentence", "direction"), SCRIPTS.values(), ids=SCRIPTS)
def test_words_run_in_their_scripts_direction(bench, sentence, direction):
    words = sentence.split()

    def direction_in(selector):
        found = bench.output.locator(selector)
        lefts = [found.filter(has_text=word).last.bounding_box()["x"] for word in words]
        return {tuple(sorted(lefts)): "ltr", tuple(sorted(lefts)[::-1]): "rtl"}.get(tuple(lefts))

    grammar = "S -> A B C\nA -> '{}'\nB -> '{}'\nC -> '{}'".format(*words)
    bench.open("grammar", grammar=grammar, sentence=sentence)
    assert direction_in("svg text") == direction
    bench.click("Steps", "tab")
    assert direction_in(".ribbon > *") == direction


@pytest.mark.parametrize(
    ("route", "state"),
    [
        ("analyse", {"text": f"Sam wrote {MARKUP} to Ann. She read it."}),
        ("grammar", {"grammar": f"S -> '{MARKUP}'", "sentence": MARKUP}),
        ("grammar", {"sentence": f"I saw {MARKUP}", "algorithm": MARKUP}),
        ("grammar", {"grammar": f"S -> {MARKUP} ->"}),
        ("corpus", {"query": MARKUP, "field": MARKUP, "value": MARKUP, "by": MARKUP}),
        ("words/wordnet", {"word": MARKUP}),
        ("words/transducer", {"rules": f'"{MARKUP}"', "text": MARKUP}),
        ("logic/proof", {"goal": MARKUP}),
        ("logic/story", {"text": f"Sam wrote {MARKUP}.", "questions": f"Who wrote {MARKUP}?"}),
    ],
)
def test_markup_stays_text(bench, route, state):
    bench.open(route, **state)
    seen = ""
    for tab in bench.tabs():
        assert not bench.page.locator("main img").count(), tab
        seen += bench.page.locator("main").text_content()
    assert MARKUP in seen


def test_a_files_name_stays_text(bench):
    name = "<img src=x>.txt"
    bench.open("analyse")
    bench.upload(name, b"Owls sleep.")
    expect(bench.page.locator("#toast")).to_have_text(f"Read {name}.")


def test_an_index_named_at_start_up_is_shown(bench, start_server, tmp_path):
    name, sentence = "&lt;b&gt; & 'كتاب'.txt", SCRIPTS["Arabic"][0]
    (tmp_path / name).write_text(f"{sentence} <b>", "utf-8")
    CorpusIndex.build(tmp_path / name, tmp_path / "mine", layers=["tokens"], model="en")
    with start_server("--index", tmp_path / "mine") as server:
        bench.url = server.url
        bench.open("corpus", query=sentence.split()[1])
        assert bench.output.locator(".source").inner_text() == name
        assert bench.output.locator(".context").last.inner_text().endswith("<b>")
        before, after = (x.bounding_box()["x"] for x in bench.output.locator(".context").all())
        assert before > after


def test_nothing_is_lost_while_the_server_is_away(bench):
    bench.open("logic/proof")
    bench.page.route("**/api/**", lambda route: route.abort())
    bench.field("Goal").fill("mortal(fido)")
    bench.click("Prove")
    bench.shows("The server is not answering")
    bench.page.unroute("**/api/**")
    bench.click("Try again")
    bench.shows("Countermodel")


def test_users_words_keep_their_backticks_and_their_case(bench, request):
    request.getfixturevalue("wn")
    bench.open("words/wordnet", word="`dog`")
    expect(bench.page.locator(".complaint").first).to_contain_text("'`dog`'")
    bench.open("logic/story", text="Ann bought a car.", questions="What did Ann buy?")
    expect(bench.page.locator(".verdict")).to_have_text("a car")
