"""The karaka parser's account of its work, and of why a sentence has no solution."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from syntagma.core.phrasing import counted
from syntagma.parse.explanation import Explanation, pointing
from syntagma.parse.karaka.candidates import LEFT_OVER, Problem
from syntagma.parse.karaka.charts import NONE
from syntagma.parse.karaka.solutions import KarakaSolution, WordGroup

MOST_COUNTED = 100

_SHOWN = 5


class KarakaStep(NamedTuple):
    stage: str  # group, chart, transform, candidate, solution or failure.
    about: str
    result: str


def steps(
    words: Sequence[str],
    problem: Problem,
    solutions: Sequence[KarakaSolution],
    failure: Explanation | None,
) -> Iterator[KarakaStep]:
    groups = solutions[0].groups if solutions else [WordGroup.of(u, words) for u in problem.units]
    for group in groups:
        parts = [group.kind, group.tam and f"{group.lemma} + {group.tam}", group.vibhakti]
        yield KarakaStep("group", group.text, ", ".join(filter(None, parts)))
    for verb, charts in sorted(problem.charts.items()):
        rows = [
            KarakaStep("chart", reading.lemma, ", ".join(map(str, chart.demands)))
            for reading, _ in charts
            for chart in problem.grammar.charts_of(reading.lemma)
        ]
        for _, chart in charts:
            if applied := ", ".join(chart.transformations):
                rows.append(KarakaStep("transform", applied, ", ".join(map(str, chart.demands))))
        offers = [frame.options for frame in problem.frames[verb]]
        for i in sorted({i for options in offers for i in options}):
            arcs = (f"{o.label} of {groups[o.head]}" for each in offers for o in each[i])
            if offered := ", ".join(dict.fromkeys(arcs)):
                rows.append(KarakaStep("candidate", groups[i].text, offered))
        yield from dict.fromkeys(rows)
    for solution in solutions:
        yield KarakaStep("solution", f"cost {solution.cost}", str(solution))
    for line in failure.message.split("\n") if failure else ():
        if not line.startswith(" "):
            yield KarakaStep("failure", "", line)


def success(solutions: Sequence[KarakaSolution]) -> Explanation:
    size = len(solutions)
    total = "more than " * (size > MOST_COUNTED) + counted(min(size, MOST_COUNTED), "solution")
    lines = [f"The sentence has {total}."]
    for number, solution in enumerate(solutions[:_SHOWN], 1):
        lines += [f"{number}. {solution}", *(f"     {each}" for each in solution.penalties)]
        lines += [f"     {karaka} of {verb}: dropped" for verb, karaka in solution.unmet]
    return Explanation("parsed", "\n".join(lines))


def failure(words: Sequence[str], nearest: KarakaSolution | None) -> Explanation:
    """Describe the constraints that the `nearest` thing to a solution breaks.

    `expected` holds the unmet karakas, and `clashes` the groups that are left over.
    """
    if nearest is None:
        message = "The sentence has no finite verb that the grammar knows."
        fix = (
            " Karakas belong to a verb, so supply one that is left unsaid, such as the copula."
            " If it has a verb, add the stem to a class, as in `verbs transitive: khā`."
        )
        return Explanation("no verb", message + fix * bool(words), len(words))
    lines = []
    for verb, karaka in nearest.unmet:
        chart = nearest.charts[verb]
        row = next(demand for demand in chart.demands if demand.karaka == karaka)
        wanted = " or ".join("no postposition" if v == NONE else v for v in row.vibhaktis)
        after = f" (transformed: {', '.join(chart.transformations)})" * bool(chart.transformations)
        lines.append(f"Unmet: {verb.text!r} demands a {karaka} with {wanted}{after}.")
    left = [arc for arc in nearest.arcs if arc.karaka == LEFT_OVER]
    for verb, _, group, _ in left[:_SHOWN]:
        demands = nearest.charts[verb].demands
        rivals = [
            f"{demand.karaka} is {filler.text!r}"
            for demand in demands
            if group.vibhakti in demand.vibhaktis and (filler := nearest.get(demand.karaka, verb))
        ]
        cause = " and ".join(rivals) or f"the chart has {', '.join(map(str, demands))}"
        lines.append(f"Left over: {group.text!r} is no karaka of {verb.text!r}, for {cause}.")
        lines.append(pointing(words, group.start, group.end))
    if not left:
        lines.append("If that is left unsaid, parse with KarakaParser(dropped=True).")
    if len(left) > _SHOWN:
        lines.append(f"{len(left) - _SHOWN} more groups are left over.")
    return Explanation(
        "unmet demand" if nearest.unmet else "left over",
        "\n".join(lines),
        (left[0].dependent if left else nearest.unmet[0][0]).start,
        tuple(karaka for _, karaka in nearest.unmet),
        clashes=tuple(arc.dependent for arc in left),
    )
