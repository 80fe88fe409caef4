"""The reader that needs no pretrained model."""

from syntagma.qa.alignment import Alignment, align
from syntagma.qa.answers import Found
from syntagma.qa.candidates import Candidate
from syntagma.qa.kinds import fit
from syntagma.qa.objections import Objections
from syntagma.qa.passages import read
from syntagma.qa.questions import Question
from syntagma.qa.scoring import WEIGHTS, features
from syntagma.understand.lexicon import Lexicon

_SENTENCES = 4  # Of each passage, whose candidates are scored.


def read_by_syntax(question: Question, text: str, lexicon: Lexicon) -> list[Found]:
    passage = read(text)
    alignments = sorted(align(question, passage, lexicon), key=lambda each: -each.support)
    found = []
    for alignment in alignments[:_SENTENCES]:
        for candidate in passage.candidates[alignment.number] if alignment.matched else ():
            answer = _resolved(alignment, candidate)
            if answer and (worth := fit(question, passage.parse, answer, lexicon)):
                own = features(alignment, candidate, worth, lexicon)
                parts = {name: WEIGHTS[name] * value for name, value in own.items()}
                span = passage.doc[answer.first : answer.stop]
                sentences = span[0].sentence, passage.doc.sentences[alignment.number]
                around = min(each.start for each in sentences), max(each.end for each in sentences)
                against = Objections(alignment, candidate).first(own)
                found.append(
                    Found(span.start, span.end, sum(parts.values()), around, parts, against)
                )
    return found


def _resolved(alignment: Alignment, candidate: Candidate) -> Candidate | None:
    """Return what a candidate stands for, unless that only repeats the question."""
    passage = alignment.passage
    if candidate.shape == "pronoun":
        named = passage.antecedents.get(candidate.head)
        if not named or candidate.head in alignment.matched:
            return None
        head = passage.doc[named.start : named.stop].root.index
        is_pronoun = passage.parse.upos[head] == "PRON"
        return None if is_pronoun else Candidate(named.start, named.stop, head, "noun phrase")
    return candidate if any(map(alignment.is_new, range(candidate.first, candidate.stop))) else None
