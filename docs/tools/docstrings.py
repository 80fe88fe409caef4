"""Docstrings are Markdown, but for their examples, which need fences."""

import re

import griffe


def fenced(text):
    text = re.sub(r" *# doctest: .*", "", text)
    return re.sub(r"(?m)^>>> .*(\n.+)*", "```pycon\n\\g<0>\n```", text).replace("<BLANKLINE>", "")


class FenceExamples(griffe.Extension):
    def on_instance(self, *, obj, **_):
        if obj.docstring:
            obj.docstring.value = fenced(obj.docstring.value)
