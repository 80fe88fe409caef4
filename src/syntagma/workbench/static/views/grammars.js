// The examples of the Grammar lab.

const english = `# A PP attaches to a noun or a verb.
S -> NP VP
NP -> Det N | NP PP | 'I' | 'Sam'
VP -> V NP | VP PP
PP -> P NP
Det -> 'a' | 'the' | 'my'
N -> 'bird' | 'roof' | 'telescope'
V -> 'saw' | 'fed'
P -> 'on' | 'in' | 'with'`;

export const FIRST = { grammar: english, sentence: "I saw a bird on the roof with my telescope" };

export const EXAMPLES = Object.fromEntries(
  Object.entries({
    Ambiguity: FIRST,
    Billions: { sentence: `I saw a bird${" on the roof".repeat(19)}` },
    "No parse": { sentence: "I saw a on the roof" },
    Probabilities: {
      grammar: `S -> NP VP [1.0]
NP -> Det N [0.6] | NP PP [0.2] | 'I' [0.2]
VP -> V NP [0.7] | VP PP [0.3]
PP -> P NP [1.0]
Det -> 'a' [0.5] | 'the' [0.5]
N -> 'bird' [0.6] | 'roof' [0.4]
V -> 'saw' [1.0]
P -> 'on' [1.0]`,
      sentence: "I saw a bird on the roof",
    },
    Agreement: {
      grammar: `# Try "these dog barks".
S -> NP[NUM=?n] VP[NUM=?n]
NP[NUM=?n] -> Det[NUM=?n] N[NUM=?n]
VP[NUM=sg] -> 'barks'
VP[NUM=pl] -> 'bark'
Det[NUM=sg] -> 'this'
Det[NUM=pl] -> 'these'
N[NUM=sg] -> 'dog'
N[NUM=pl] -> 'dogs'`,
      sentence: "these dogs bark",
    },
    Meaning: {
      grammar: String.raw`S[SEM=<?np(?vp)>] -> NP[SEM=?np] VP[SEM=?vp]
NP[SEM=<?d(?n)>] -> Det[SEM=?d] N[SEM=?n]
Det[SEM=<\P Q.all x.(P(x) -> Q(x))>] -> 'every'
Det[SEM=<\P Q.exists x.(P(x) & Q(x))>] -> 'an'
N[SEM=<owl>] -> 'owl'
VP[SEM=<\x.sleep(x)>] -> 'sleeps'`,
      sentence: "every owl sleeps",
    },
    Arithmetic: {
      grammar: `Sum -> Sum '+' Product | Product
Product -> Product '*' Factor | Factor
Factor -> '(' Sum ')' | 'x' | 'y'`,
      sentence: "( x + y ) * x",
      algorithm: "lalr",
      tab: "steps",
    },
    CCG: {
      grammar: String.raw`:- S, NP, N
Sam => NP
the => NP/N
owl => N
feeds => (S\NP)/NP`,
      kind: "ccg",
      sentence: "Sam feeds the owl",
    },
    Dependencies: {
      grammar: `# A head, and what may depend on it.
'saw' -> 'I' | 'birds' | 'on'
'birds' -> 'two' | 'on'
'on' -> 'roofs'`,
      kind: "dep",
      sentence: "I saw two birds on roofs",
    },
    Networks: {
      grammar: `S = NP VP
NP = det adj* noun PP*
VP = verb NP? PP*
PP = prep NP
det = 'the' | 'a'
adj = 'old' | 'grey'
noun = 'cat' | 'mat'
verb = 'sat'
prep = 'on'`,
      kind: "rtn",
      sentence: "the old grey cat sat on a mat",
    },
    MCFG: {
      grammar: `# A string, and then its copy.
S(x y) -> A(x, y)
A('a' x, 'a' y) -> A(x, y)
A('b' x, 'b' y) -> A(x, y)
A('a', 'a')
A('b', 'b')`,
      kind: "mcfg",
      sentence: "a b b a b b",
    },
    TAG: {
      grammar: `# ! is a slot, and * is a foot.
(S NP! (VP sleeps))
(NP Sam)
(VP often VP*)`,
      kind: "tag",
      sentence: "Sam often sleeps",
    },
    हिन्दी: {
      grammar: `S -> NP VP
VP -> NP V Aux
NP -> Adj N | N
Adj -> 'छोटी' | 'नई'
N -> 'लड़की' | 'किताब'
V -> 'पढ़ती'
Aux -> 'है'`,
      sentence: "छोटी लड़की नई किताब पढ़ती है",
    },
    中文: {
      grammar: `S -> NP | VP
VP -> V NP
NP -> N | NP '的' N | VP '的' N
V -> '咬死了'
N -> '猎人' | '狗'`,
      sentence: "咬死了 猎人 的 狗",
    },
    العربية: {
      grammar: `S -> V NP NP
NP -> N | N Adj
V -> 'قرأ'
N -> 'الولد'
N -> 'الكتاب'
Adj -> 'الجديد'`,
      sentence: "قرأ الولد الكتاب الجديد",
    },
  }).map(([name, state]) => [name, { tab: "parses", ...state }]),
);
