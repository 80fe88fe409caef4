"""The layers of analysis that a user can ask for."""

from collections.abc import Collection, Iterable

from syntagma.core.errors import ArgumentError, choices

# Every analysis has the first two.
LAYERS = (
    "tokens",
    "sentences",
    "tags",
    "morphology",
    "lemmas",
    "dependencies",
    "entities",
    "senses",
)
BENEATH_SENSES = ("tags", "lemmas", "dependencies", "entities")


def choose_layers(
    asked: str | Iterable[str] | None, trained: Collection[str], language: str
) -> tuple[str, ...]:
    """Return the layers to run: those `asked` for, or all that the model was `trained` on.

    Senses need WordNet, so they come only when asked for, and bring the layers that they read.
    """
    available = [*LAYERS[:2], *trained]
    if asked is None:
        return tuple(available)
    if language == "en" and set(trained) >= set(BENEATH_SENSES):
        available.append("senses")
    names = asked.split(",") if isinstance(asked, str) else asked
    wanted = [name for each in names if (name := str(each).strip().lower())]
    wanted += BENEATH_SENSES if "senses" in wanted else ()
    for name in wanted:
        if name not in LAYERS:
            raise ArgumentError(f"there is no layer {name!r}", fix=choices(name, LAYERS))
        if name not in available:
            fix = f"It has {', '.join(available)}"
            raise ArgumentError(f"this model was not trained for {name}", fix=fix)
    return tuple(name for name in available if name in wanted or name in LAYERS[:2])
