"""How the reference reads the source. Docstrings are Markdown, but their examples need fences."""

import re

import griffe


def fenced(text):
    text = re.sub(r" *# doctest: .*", "", text)
    return re.sub(r"(?m)^>>> .*(\n.+)*", "```pycon\n\\g<0>\n```", text).replace("<BLANKLINE>", "")


class Tidy(griffe.Extension):
    def on_instance(self, *, obj, **_):
        if obj.docstring:
            obj.docstring.value = fenced(obj.docstring.value)
        if obj.labels == {"instance-attribute"}:
            obj.value = None  # How `__init__` computes it is no part of the interface.
