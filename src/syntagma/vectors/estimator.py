"""Settings as scikit-learn handles them."""

import inspect
import reprlib
from functools import cache
from typing import Any, Self

from syntagma.core.errors import ArgumentError, choices


@cache
def defaults(cls: type) -> dict[str, Any]:
    """Return the settings of a class and of its bases."""
    owners = (base for base in cls.__mro__[-2::-1] if "__init__" in vars(base))
    found = (inspect.signature(vars(base)["__init__"]).parameters for base in owners)
    listed = (each for parameters in found for each in parameters.values())
    return {each.name: each.default for each in listed if each.default is not each.empty}


class Estimator:
    """Each argument of `__init__` that has a default is kept in an attribute of its name."""

    def _defaults(self) -> dict[str, Any]:
        cls: type = type(self)
        return defaults(cls)

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self._defaults()}

    def set_params(self, **settings: Any) -> Self:
        for name in settings.keys() - (valid := self._defaults()):
            raise ArgumentError(f"there is no setting {name!r}", fix=choices(name, valid))
        for name, value in settings.items():
            setattr(self, name, value)
        return self

    def __repr__(self) -> str:
        usual = self._defaults()
        shown = {name: reprlib.repr(value) for name, value in self.get_params().items()}
        changed = (f"{name}={text}" for name, text in shown.items() if text != repr(usual[name]))
        return f"{type(self).__name__}({', '.join(changed)})"
