"""The layers of analysis that a user can ask for."""

from collections.abc import Collection, Iterable

from syntagma.core.errors import ArgumentError, choices
from syntagma.doc.columns import CORE_LAYERS

# Every analysis has the first two.
LAYERS = (
    "tokens",
    "sentences",
    "tags",
    "morphology",
    "lemmas",
    "dependencies",
    "entities",
    "constituents",
    "senses",
    "roles",
    "coref",
)
# These come only when asked for, and bring the layers that they read.
BENEATH = {
    "constituents": ("tags", "dependencies"),
    "senses": CORE_LAYERS,
    "roles": CORE_LAYERS,
    "coref": CORE_LAYERS,
}

Layers = str | Iterable[str] | None


def settled(layers: Layers) -> str | tuple[str, ...] | None:
    return layers if layers is None or isinstance(layers, str) else tuple(layers)


def layer_names(asked: str | Iterable[str]) -> list[str]:
    names = asked.split(",") if isinstance(asked, str) else asked
    return [name for each in names if (name := str(each).strip().lower())]


def choose_layers(asked: Layers, trained: Collection[str], language: str) -> tuple[str, ...]:
    """Return the layers to run. `default`, or asking for none, gives all but the costly ones."""
    available = [*LAYERS[:2], *trained]
    usual = [name for name in available if name not in BENEATH]
    if asked is None:
        return tuple(usual)
    if language == "en":
        available += [x for x in ("senses", "roles", "coref") if set(trained) >= set(BENEATH[x])]
    wanted = [x for name in layer_names(asked) for x in (usual if name == "default" else [name])]
    wanted += [lower for name in wanted for lower in BENEATH.get(name, ())]
    for name in wanted:
        if name not in LAYERS:
            raise ArgumentError(f"there is no layer {name!r}", fix=choices(name, LAYERS))
        if name not in available:
            fix = f"It has {', '.join(available)}"
            raise ArgumentError(f"this model for {language} was not trained for {name}", fix=fix)
    return tuple(name for name in available if name in wanted or name in LAYERS[:2])
