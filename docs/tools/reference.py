"""The pages of the API reference. Each package's `__all__` says what is public."""

import importlib
import inspect
import json
import pkgutil
import re
import sys

from docstrings import fenced

import syntagma


def is_ours(thing):
    return str(getattr(thing, "__module__", None)).startswith("syntagma.")


def is_definition(thing):
    return (inspect.isclass(thing) or inspect.isroutine(thing)) and is_ours(thing)


def exported(module):
    """Return a module's public names. One with no `__all__` exports what it defines."""
    if hasattr(module, "__all__"):
        return list(module.__all__)
    own = vars(module).items()
    own = [(name, x) for name, x in own if is_definition(x) and x.__module__ == module.__name__]
    return [name for name, _ in own if not name.startswith("_")]


def public_modules():
    names = [each.name for each in pkgutil.iter_modules(syntagma.__path__)]
    names = [name for name in names if name not in ("__main__", "cli")]
    modules = [importlib.import_module(f"syntagma.{name}") for name in [*names, "core.errors"]]
    return [*filter(exported, modules), syntagma]


def contents(module):
    """Return a package's things by name, and those of submodules such as `lm.preprocessing`.

    A submodule that only supplies some of the package's own names is not public in itself.
    """
    # A corpus or a text of the book would be read if it were asked for, so it is only named.
    things = {
        name: getattr(module, name) for name in exported(module) if not _is_data(module, name)
    }
    sources = {x.__module__ for x in things.values() if is_definition(x)}
    for name, inner in list(things.items()):
        if inspect.ismodule(inner):
            del things[name]
            is_source = any(f"{x}.".startswith(f"{inner.__name__}.") for x in sources)
            if module is not syntagma and (hasattr(inner, "__all__") or not is_source):
                parts = {f"{name}.{part}": getattr(inner, part) for part in exported(inner)}
                known = set(map(id, things.values()))
                things |= {key: x for key, x in parts.items() if id(x) not in known}
    return things


def _is_data(module, name):
    return module.__name__ == "syntagma.book" and name not in vars(module)


def results_of(thing):
    """Yield our classes that a function, or the methods of a class, say that they return."""
    members = [thing]
    if inspect.isclass(thing):
        members = [x for name, x in inspect.getmembers_static(thing) if not name.startswith("_")]
    for member in members:
        for wrapped in "fget", "func", "__func__":
            member = getattr(member, wrapped, member)
        if inspect.isroutine(member) and is_ours(member):
            names = vars(sys.modules[member.__module__])
            for name in re.findall(r"\b[A-Z]\w+", str(member.__annotations__.get("return"))):
                if inspect.isclass(names.get(name)) and is_ours(names[name]):
                    yield names[name]


def address(thing):
    return f"{thing.__module__}.{thing.__qualname__}"


def entry(thing, name, documented, level):
    """Return the block for mkdocstrings. A class shows what it gets from bases with no entry."""
    options = {"heading_level": level}
    if name != thing.__name__:
        options |= {"heading": name, "toc_label": name}
    if inspect.isclass(thing):
        hidden = [x for x in thing.__mro__[1:] if is_ours(x) and x not in documented]
        inherited = {key for base in hidden for key in vars(base) if not key.startswith("_")}
        options["inherited_members"] = sorted(inherited)
    return f"::: {address(thing)}\n    options: {json.dumps(options)}"


def pages():
    """Return the Markdown for each public module, by its name."""
    found = {module: contents(module) for module in public_modules()}

    homes = {}  # A name that several packages export is described in the one that defines it.
    for must_define in True, False:
        for module, things in found.items():
            for name, thing in things.items():
                if is_definition(thing):
                    defines = f"{thing.__module__}.".startswith(f"{module.__name__}.")
                    if (defines and module is not syntagma) or not must_define:
                        homes.setdefault(thing, (module, name))
    waiting = list(homes)
    for thing in waiting:
        for result in results_of(thing):
            if result not in homes:
                package = sys.modules[".".join(result.__module__.split(".")[:2])]
                homes[result] = (package if package in found else syntagma, None)
                waiting.append(result)
    return {module.__name__: page(module, things, homes) for module, things in found.items()}


def page(module, things, homes):
    parts = [f"# {module.__name__}", fenced(inspect.getdoc(module))]
    here = {thing: name for thing, (home, name) in homes.items() if home is module}
    defined = {name: thing for name, thing in sorted(things.items()) if is_definition(thing)}
    others = [f"[`{name}`][{address(x)}]" for name, x in defined.items() if here.get(x) != name]
    if others:
        parts.append(f"Names that are described under another: {', '.join(others)}.")
    values = [name for name in things if name not in defined]
    values += [name for name in exported(module) if _is_data(module, name)]
    if values:
        parts.append(f"Values: {', '.join(f'`{name}`' for name in values)}.")
    parts += [entry(x, name, homes, 2) for name, x in defined.items() if here.get(x) == name]
    results = sorted((thing for thing in here if here[thing] is None), key=address)
    if results:
        parts += ["## Results", "These are returned by other calls, and seldom need importing."]
        parts += [entry(thing, thing.__name__, homes, 3) for thing in results]
    return "\n\n".join(parts) + "\n"
