"""Logic, proofs, word senses, generation, extraction, answers and chat."""

from interfaces.cases import cases
from interfaces.inputs import (
    CALLS,
    DISTINCT,
    DOC,
    NOUNS,
    PARAGRAPHS,
    RULES,
    SENTENCES,
    STORY,
    TEXT,
    TOKEN_LISTS,
    database,
    made,
    repeated,
    senses,
    slices,
)

FORMULA = made(
    "conjuncts",
    lambda n: " & ".join(f"all x.(pred{i}(x) -> exists y.rel{i}(x,y))" for i in range(n)),
    1,
    10,
)
REDEX = made(
    "conjuncts",
    lambda n: " & ".join(
        rf"(\P Q.all x.(P(x) -> Q(x)))(\y.pred{i}(y))(\y.bark(y))" for i in range(n)
    ),
    1,
    10,
)
BOXES = made(
    "boxes",
    lambda n: " + ".join(f"([x{i},y{i}],[man(x{i}), PRO(y{i}), see(y{i},x{i})])" for i in range(n)),
    1,
    5,
)
WORLD = made(
    "individuals",
    lambda n: (
        f"dog => {{{', '.join(f'd{i}' for i in range(n))}}}\nsee =>"
        f" {{{', '.join(f'(d{i}, d{(i + 1) % n})' for i in range(n))}}}"
    ),
    2,
    10,
)
SAID = made(
    "sentences", lambda n: repeated(["Angus gives a bone to every dog", "Cyril barks"], n), 1, 4
)
THINGS = made("clauses", lambda n: repeated(NOUNS, n), 1, 20)
READ = "logic.Expression.fromstring"
SEMANTICS = "'grammars/book_grammars/simple-sem.fcfg'"


def logic():
    yield from cases(
        FORMULA,
        f"{READ}(x)",
        "logic.LogicParser().parse(x)",
        "logic.read_logic(x.replace(' & ', '\\n'))",
        "logic.as_expression(x)",
        "logic.as_formula(x)",
    )
    yield from cases(
        FORMULA,
        "str(it)",
        "it.free()",
        "it.predicates()",
        "it.normalize()",
        "it.typecheck()",
        "sem.skolemize(it)",
        it=f"{READ}(x)",
    )
    yield from cases(FORMULA, "it[0] == it[1]", it=f"{READ}(x), {READ}(x.replace('y', 'z'))")
    yield from cases(FORMULA, "sem.$(it)", it=f"{READ}(x)", each="nnf prenex skolem_form cnf")
    yield from cases(FORMULA, "sem.clauses([it])", it=f"{READ}(x)")
    yield from cases(REDEX, "it.simplify()", it=f"{READ}(x)")
    yield from cases(REDEX, "it.steps()", it=f"{READ}(x)", needs=100, nltk=None, fastnltk=None)
    parts = f"{READ}('P(x)'), logic.Variable('x'), {READ}('Q')"
    yield from cases(
        CALLS,
        "[logic.$Expression(it[0], it[0]) for _ in x]",
        it=parts,
        each="And Or Imp Iff Equality",
    )
    yield from cases(
        CALLS,
        "[logic.$Expression(it[1], it[0]) for _ in x]",
        it=parts,
        each="All Exists Lambda Iota",
    )
    yield from cases(
        CALLS,
        "[logic.$Expression(it) for _ in x]",
        it="logic.Variable('e')",
        each="Constant Variable IndividualVariable EventVariable FunctionVariable",
    )
    yield from cases(
        CALLS,
        "[logic.NegatedExpression(it[0]) for _ in x]",
        "[logic.ApplicationExpression(it[2], it[0]) for _ in x]",
        "[logic.atom('p', it[0]) for _ in x]",
        "logic.conjunction([it[0]] * len(x))",
        "logic.disjunction([it[0]] * len(x))",
        "list(zip(x, logic.fresh_names('z', {'z1'})))",
        it=parts,
    )
    box = "sem.DrtExpression.fromstring"
    yield from cases(BOXES, f"{box}(x)", "logic.DrtParser().parse(x)")
    yield from cases(BOXES, "it.simplify()", "it.pretty_format()", "it.to_svg()", it=f"{box}(x)")
    yield from cases(BOXES, "it.fol()", it=f"{box}(x).simplify()")
    yield from cases(BOXES, "sem.drt.resolve_anaphora(it)", it=f"{box}(x).simplify()", needs=100)
    yield from cases(
        CALLS,
        "[sem.DRS(it.refs, it.conds) for _ in x]",
        "[logic.DrtConcatenation(it, it) for _ in x]",
        "[logic.Proposition(logic.Variable('p'), it) for _ in x]",
        "[logic.PossibleAntecedents(it.refs) for _ in x]",
        it=f"{box}('([x],[dog(x)])')",
    )
    yield from cases(CALLS, "[sem.logic.is_$var('e1') for _ in x]", each="ind event func")
    yield from cases(
        CALLS,
        "[sem.logic.Type.fromstring('<<e,t>,t>') for _ in x]",
        "[sem.logic.read_type('<e,t>') for _ in x]",
        "[sem.logic.unique_variable() for _ in x]",
    )
    yield from cases(
        FORMULA, "sem.logic.printtype(it)", "sem.logic.typecheck([it])", it=f"{READ}(x)"
    )


def sem():
    yield from cases(WORLD, "sem.Valuation.fromstring(x)", "sem.read_valuation(x)")
    model = (
        "[(sem.Model(v.domain, v), sem.Assignment(v.domain))"
        " for v in [sem.Valuation.fromstring(x)]][0]"
    )
    yield from cases(
        WORLD,
        "it[0].evaluate('all x.(dog(x) -> exists y.see(y,x))', it[1])",
        f"it[0].satisfiers({READ}('exists y.see(y,x)'), 'x', it[1])",
        it=model,
        needs=100,
    )
    yield from cases(
        DISTINCT.to(lambda x: set(zip(x, x, strict=True))), "sem.$(x)", each="is_rel arity set2rel"
    )
    yield from cases(
        CALLS.at(1, 2), "[sem.$() for _ in x]", each="binding_ops boolean_ops equality_preds primes"
    )
    yield from cases(
        SAID, "sem.$_sents(x, it)", it=f"data.load({SEMANTICS})", each="parse interpret"
    )
    yield from cases(SAID, "[sem.readings(s, it) for s in x]", it=f"data.load({SEMANTICS})")
    yield from cases(
        SAID, "[sem.root_semrep(t[0]) for t in it]", it=f"sem.parse_sents(x, {SEMANTICS})"
    )
    barks = made("sentences", lambda n: ["Cyril barks"] * n, 1, 4)
    yield from cases(
        barks,
        "sem.evaluate_sents(x, *it)",
        it=(
            f"data.load({SEMANTICS}), sem.Model({{'c'}}, sem.Valuation([('cyril', 'c'),"
            f" ('bark', {{'c'}})])), sem.Assignment({{'c'}})"
        ),
    )
    stored = (
        "sem.parse_sents(['every girl chases a dog'],"
        " 'grammars/book_grammars/storage.fcfg')[0][0].label()['SEM']"
    )
    yield from cases(
        CALLS.at(1, 4), "[sem.cooper_storage.CooperStore(it).s_retrieve() for _ in x]", it=stored
    )
    yield from cases(
        CALLS.at(1, 4),
        "[sem.scopings(it) for _ in x]",
        it=f"{READ}('all x.(girl(x) -> exists y.(dog(y) & chase(x,y)))')",
    )
    sums = made("terms", lambda n: " + ".join(["(7 - 2) * 3"] * n), 1, 5)
    yield from cases(sums, "sem.arithmetic(x)")
    yield from cases(
        sums,
        "it.evaluate(x)",
        it=(
            "sem.Actions({\"E -> E '+' T\": operator.add, 'E -> T': None,"
            " \"T -> '(' N '-' N ')' '*' N\": max, 'N -> /[0-9]+/': int})"
        ),
    )
    named = (
        "[tree.Tree('S', [tree.Tree('PERSON', [('Sam', 'NNP')]), ('in', 'IN'),"
        " tree.Tree('GPE', [('Ohio', 'NNP')]), ('.', '.')] * len(x))][0]"
    )
    relations = "sem.extract_rels('PER', 'GPE', {}, 'ace', re.compile('in'))"
    yield from cases(CALLS.at(2, 20), relations.format("it"), it=named)
    yield from cases(
        CALLS.at(2, 20),
        "[sem.rtuple(r) for r in it]",
        "[sem.clause(r, 'IN') for r in it]",
        it=relations.format(named),
    )
    rows = made("rows", database, 3, 1000)
    yield from cases(
        rows,
        "sem.Database(x)",
        "list(sem.chat80.sql_query(x, 'SELECT name FROM senator'))",
        nltk=None,
        fastnltk=None,
    )
    yield from cases(
        rows, "it.ask('Which senators in Ohio are older than 60?').rows", it="sem.Database(x)"
    )
    each = STORY.at(1, 5).to(lambda x: x[:-1].split(". "))
    yield from cases(each, "[it.assign_all(s) for s in x]", it="sem.CaseFrames()")
    yield from cases(
        CALLS.at(1, 5),
        "[it.interpret('Ann finished the book') for _ in x]",
        it="sem.GenerativeLexicon()",
    )
    yield from cases(
        CALLS.at(1, 5),
        "[sem.event_structure('Ann opened the door').to_svg() for _ in x]",
        "sem.Explication('someone X wants something good\\n' * len(x)).primes",
    )


def inference():
    given = f"[{READ}(f) for f in x]"
    yield from cases(
        RULES,
        "inference.$Prover().prove(it[-1], it[:-1])",
        it=given,
        each="Resolution Tableau Z3",
        needs=100,
    )
    yield from cases(
        RULES,
        "inference.prove(x[-1], x[:-1]).explain()",
        "inference.find_model(x).explain()",
        "inference.consistent(x)",
        "inference.informative(x[-1], x[:-1])",
        "inference.equivalent(x[-2], x[-1], x)",
        needs=100,
    )
    yield from cases(
        BOXES.at(1, 2).to(lambda x: ["a boxer walks"] * (x.count("+") + 1)),
        "inference.DiscourseTester(x).readings()",
        nltk=None,
        fastnltk=None,
    )


def wsd():
    some = TOKEN_LISTS.at(1, 10)
    yield from cases(
        some,
        "[wsd.lesk(s, max(s, key=len)) for s in x]",
        nltk="[nltk.wsd.lesk(s, max(s, key=len)) for s in x]",
    )
    yield from cases(some, "[wsd.disambiguate(s, s.index(max(s, key=len))) for s in x]")
    yield from cases(
        some.at(1, 3),
        "[it.tag(s) for s in x]",
        it="wsd.$",
        each="FirstSense() Lesk() PageRank() SenseModel.load()",
    )
    yield from cases(slices("sentences", senses, 2, 10), "wsd.SenseModel.train(x, epochs=1)")
    yield from cases(CALLS.at(1, 1), "list(wsd.read_semcor(corpus.semcor.fileids()[: len(x)]))")
    unified = (
        "written('<text>%s</text>' % ''.join(f'<sentence><instance"
        ' id="{n}">law</instance></sentence>\' for n in x)),'
        " written(''.join(f'{n} law%1:14:00::\\n' for n in x))"
    )
    yield from cases(CALLS.at(1, 200), "wsd.read_senseval(*it)", it=unified)


def nlg():
    clause = (
        "nlg.Clause(nlg.NP('senator', 'the'), 'see', nlg.NP(n, 'a'), tense='past', negated=True)"
    )
    yield from cases(
        THINGS, f"[nlg.realise({clause}) for n in x]", pyrealb="[pyrealb_clause(n) for n in x]"
    )
    yield from cases(
        THINGS,
        "nlg.realise(nlg.$(*(nlg.NP(n, 'a', nlg.Adjective('old'), nlg.PP('in', 'Ohio'))"
        " for n in x)))",
        each="And Or",
    )
    yield from cases(
        THINGS, "nlg.realise(nlg.Coordination(tuple(x)))", "[nlg.article(n) for n in x]"
    )
    yield from cases(
        DOC.at(1, 10), "nlg.realise(x)", "[nlg.Node.from_token(s.root) for s in x.sentences]"
    )
    clauses = f"[{clause} for n in x]"
    yield from cases(
        THINGS,
        "nlg.write(it)",
        "nlg.aggregate(it)",
        "nlg.Microplanner(style=nlg.Style(formality=1),"
        " lexicon={'see': [nlg.Word('observe', 1)]}).write(it)",
        "nlg.Schema('example ' * len(x)).plan(nlg.Pool([nlg.Fact('example', c) for c in it]))",
        it=clauses,
    )
    linked = "[nlg.Clause(f'Judge {n}', 'leave') for n in x]"
    yield from cases(
        CALLS.at(2, 5),
        "nlg.RhetoricalPlanner().plan([nlg.Link('cause', *pair)"
        " for pair in itertools.pairwise(it)])",
        "[nlg.RST('cause', *pair).to_svg() for pair in itertools.pairwise(it)]",
        it=linked,
    )
    yield from cases(
        THINGS,
        "[it.realise({'process': 'thank', 'actor': 'the judge', 'goal': f'a {n}'},"
        " 'passive') for n in x]",
        it="nlg.SystemNetwork()",
    )
    yield from cases(
        THINGS.at(1, 3),
        "[it.realise({'process': 'thank', 'agent': {'lex': 'judge'},"
        " 'patient': {'lex': n}}) for n in x]",
        it="nlg.FunctionalGrammar()",
    )
    yield from cases(
        THINGS,
        "[it.fill(who=n, n=3) for n in x]",
        it="nlg.Template('We met {who:a} and {n:count judge}.')",
    )
    yield from cases(
        CALLS.at(2, 20),
        "nlg.describe(it[0], it)",
        "nlg.Describer().steps(it[0], it)",
        it="[nlg.Entity('dog', {'colour': f'colour{n}', 'size': 'small'}) for n in x]",
    )
    yield from cases(
        THINGS,
        "nlg.$(it)",
        each="narrate frame_clauses",
        it="[{'actor': 'girl', 'action': 'meet', 'object': n} for n in x]",
    )


def understand():
    yield from cases(
        STORY,
        "understand.drs(x)",
        "understand.formula(x)",
        "understand.Meaning(x).omissions",
        "understand.Story(x).frames",
    )
    yield from cases(TEXT.at(1, 5), "understand.Meaning(x).drs")
    yield from cases(
        STORY.at(1, 5),
        "it.ask('Who met a judge?')",
        "it.ask('Did the judge meet a pilot?')",
        it="understand.Story(x)",
    )
    yield from cases(STORY.at(1, 3), "understand.entails(x, 'Someone met a person.')")
    yield from cases(DOC, "[understand.Source.of(x, n) for n in range(len(x.sentences))]")


def extract():
    some = TEXT.at(1, 20)
    yield from cases(
        some,
        "extract.triples(x)",
        textacy=(
            "list(textacy.extract.subject_verb_object_triples(it(x)))",
            "spacy_only('tok2vec', 'tagger', 'attribute_ruler', 'parser')",
        ),
    )
    yield from cases(
        DOC,
        "extract.triples(x, pronouns=False)",
        textacy=("list(textacy.extract.subject_verb_object_triples(it))", "spacy_doc(x)"),
    )
    yield from cases(TEXT, "extract.find_$(x)", each="addresses emails quantities urls")
    yield from cases(
        some, "extract.find_dates(x)", dateparser="dateparser.search.search_dates(x, ['en']) or []"
    )
    yield from cases(TEXT, "extract.values(x)")
    yield from cases(
        CALLS,
        "[extract.normalize_date(f'March {n % 28 + 1}, {1800 + n}') for n in x]",
        dateutil="[dateutil.parser.parse(f'March {n % 28 + 1}, {1800 + n}') for n in x]",
    )
    yield from cases(
        CALLS,
        "[extract.normalize_address(f'{n + 1} Main St, Dayton, OH 45402') for n in x]",
        "[extract.normalize_email(f'Ann{n}@Example.org') for n in x]",
        "[extract.normalize_url(f'Example.org/{n}') for n in x]",
        "[extract.normalize_number(f'{n} million') for n in x]",
        "[extract.normalize_quantity(f'{n} miles').to('km') for n in x]",
    )
    yield from cases(STORY, "extract.SemanticNetwork.from_text(x)", "extract.triples(x).to_csv()")
    yield from cases(
        CALLS.at(1, 15),
        "it.to_svg()",
        "it.is_a('kind0', 'kind9')",
        "it.query('kind0')",
        it="extract.SemanticNetwork([extract.Edge(f'kind{n}', 'is-a', f'kind{n + 1}') for n in x])",
    )
    yield from cases(
        some,
        "it.fill(x + ' Fly from Dayton to Austin on May 3.').rows()",
        it="extract.Template.load(EXAMPLES / 'flight.toml')",
    )
    yield from cases(
        some, "it.findall(x)", it="extract.Template({'when': extract.Slot(type='date')})"
    )


def qa():
    question = "'Who pays for the war?'"
    yield from cases(
        TEXT.at(1, 20), f"qa.answer({question}, x).record()", f"qa.steps({question}, x)"
    )
    yield from cases(PARAGRAPHS, f"qa.ask({question}, dict(enumerate(x)))")


def chat():
    turns = SENTENCES.at(1, 20)
    replies = "[it.respond(s) for s in x]"
    yield from cases(
        turns, replies, it="chat.Eliza()", nltk=(replies, "nltk.chat.eliza.eliza_chatbot")
    )
    yield from cases(
        turns,
        replies,
        it="chat.Chat([('We (.*)', ['Do you %1?']), ('(.*)', ['Why?'])], chat.util.reflections)",
    )
    yield from cases(turns.at(1, 5), replies, it="chat.Dialogue.load('flight')")
    yield from cases(turns.at(2, 50), "chat.FAQ.train(zip(x, x))")
    yield from cases(turns, replies, it="chat.FAQ.train(zip(sentences()[:200], sentences()[200:]))")
    yield from cases(CALLS.at(1, 2), "[chat.load('eliza') for _ in x]")
    yield from cases(
        turns,
        "typing_in(x, chat.eliza_chat)",
        nltk="typing_in(x, nltk.chat.eliza_chat)",
        fastnltk=None,
    )
