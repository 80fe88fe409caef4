"""A semantic network in the formats of other programs."""

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING
from urllib.parse import quote

from syntagma.core.drawing import escape, printable

if TYPE_CHECKING:
    from syntagma.extract.network import Edge

_KEYS = {"relation": "string", "negated": "boolean", "context": "string"}


def dot(edges: Iterable["Edge"]) -> str:
    lines = ["digraph {"]
    for edge in edges:
        label = _quoted(f"{edge.label} [{edge.context}]" if edge.context else edge.label)
        style = ", style=dashed" * bool(edge.context)
        lines.append(f"  {_quoted(edge.subject)} -> {_quoted(edge.object)} [label={label}{style}];")
    return "\n".join([*lines, "}\n"])


def _quoted(text: str) -> str:
    escaped = re.sub(r'["\\]', r"\\\g<0>", printable(text)).replace("&", "&amp;")
    return f'"{escaped}"'


def graphml(nodes: Iterable[str], edges: Iterable["Edge"]) -> str:
    lines = ['<graphml xmlns="http://graphml.graphdrawing.org/xmlns">']
    lines += (f'<key id="{k}" for="edge" attr.name="{k}" attr.type="{_KEYS[k]}"/>' for k in _KEYS)
    lines.append('<graph edgedefault="directed">')
    lines += (f'<node id="{escape(name)}"/>' for name in nodes)
    for edge in edges:
        values = zip(_KEYS, (edge.relation, str(edge.negated).lower(), edge.context), strict=True)
        data = "".join(f'<data key="{key}">{escape(value)}</data>' for key, value in values)
        ends = f'source="{escape(edge.subject)}" target="{escape(edge.object)}"'
        lines.append(f"<edge {ends}>{data}</edge>")
    return "\n".join([*lines, "</graph></graphml>\n"])


def ntriples(edges: Iterable["Edge"]) -> str:
    return "".join(
        " ".join(f"<urn:syntagma:{quote(printable(part), '')}>" for part in edge[:3]) + " .\n"
        for edge in edges
        if not (edge.negated or edge.context)
    )
