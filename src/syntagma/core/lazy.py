"""Names that a package imports only when they are first used."""

import sys
from importlib import import_module

TYPE_CHECKING = False  # Importing `typing` would take longer than all of `import syntagma`.
if TYPE_CHECKING:
    from collections.abc import Callable, Mapping

# Names that NLTK's book uses and that we lack on purpose, with what takes their place.
_INSTEAD = {
    "Prover9 Prover9Command": "prove(goal, assumptions), which needs no Prover9",
    "Mace MaceCommand": "inference.find_model(formulas), or the countermodel of prove",
}


def lazy_names(
    package: str, modules: "Mapping[str, str]"
) -> "tuple[Callable[[str], object], Callable[[], list[str]], list[str]]":
    """Return a package's `__getattr__`, `__dir__` and `__all__`.

    `modules` maps each submodule to the names, with spaces between, that come from it.
    """
    origins = {name: module for module, names in modules.items() for name in names.split()}
    namespace = vars(sys.modules[package])

    def get(name: str) -> object:
        if name in origins:
            namespace[name] = getattr(import_module(f"{package}.{origins[name]}"), name)
            return namespace[name]
        if name in modules:
            return import_module(f"{package}.{name}")
        hint = "".join(f". Use {x}" for names, x in _INSTEAD.items() if name in names.split())
        raise AttributeError(f"module {package!r} has no attribute {name!r}{hint}")

    public = sorted({*origins, *(module for module in modules if "." not in module)})
    return get, lambda: sorted({*namespace, *public}), public
