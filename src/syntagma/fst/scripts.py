"""foma scripts: definitions, and commands on a stack of machines. None writes or runs anything."""

import re
from collections.abc import Callable
from functools import reduce
from pathlib import Path

from syntagma.core.cursor import Cursor
from syntagma.fst import operations as op
from syntagma.fst.att import read_att
from syntagma.fst.expressions import (
    Definitions,
    Expression,
    Function,
    read_beside,
    spaced_list,
    word_list,
)
from syntagma.fst.flags import composition_past_flags, without_flags
from syntagma.fst.lexc import read_lexc
from syntagma.fst.net import LOWER, UPPER, Net
from syntagma.fst.syntax import Reader, RuleError, placed
from syntagma.fst.tokens import BLANK, NAME, Token, unescaped

_REGEX = re.compile(r"(?:read[^\S\n]+)?regex\b")
_DEFINE = re.compile(r"def(?:ine)?[^\S\n]+")
_DEFINED = re.compile(rf"({NAME})(?:\(([^()\n]*)\))?(?=[\s;\[\"{{]|$)")
_BARE = re.compile(r"[^\S\n]*(?:[#!][^\n]*)?(?:\s*;|(?=\n|$))")
_COMMAND_NEXT = re.compile(
    rf"{BLANK.pattern}(?:def(?:ine)?|regex|read|push|clear|save|echo|$)(?!\w)"
)
_FILE = re.compile(
    r"(source|read[^\S\n]+(?:lexc|(?:spaced-)?text|att))[^\S\n]++(?:<[^\S\n]*+)?([^\n;#]*[^\s;#])[^\S\n]*;?"
)
_FLAGS_HIDDEN = re.compile(r"set[^\S\n]+flag-is-epsilon[^\S\n]+(?:(?i:(on|1))|\w+)")
_LINE = re.compile(r"([^\n;#]*);?")
_REST = re.compile(r"[^\n]*")
# These show or store a machine, and leave it as it is.
_IDLE = re.compile(
    r"(?:apply[^\S\n]+)?(?:up|down)[^\S\n]*\n(?:[^\n;]*\n)*+END;"  # Words to try, a line each.
    r"|(?:echo|print|save|write|view|apply|up|down|test|words|pairs|sigma|net|size|help"
    r"|name|show|apropos|assert-stack|compact[^\S\n]+sigma"
    r"|(?:upper|lower|random)-(?:words|pairs|upper|lower))(?![\w-])"
    r"|set[^\S\n]+(?!obey-flags[^\S\n]+(?:OFF|off|0))"
)
_UNARY: dict[str, Callable[[Net], Net]] = {
    "invert": op.inversion,
    "reverse": op.reversal,
    "negate": op.complement,
    "minimize": op.minimized,
    "determinize": op.determinized,
    "upper-side": lambda net: op.projection(net, UPPER),
    "lower-side": lambda net: op.projection(net, LOWER),
    "zero-plus": op.star,
    "one-plus": lambda net: op.repetition(net, 1, None),
    "eliminate flags": without_flags,
    "epsilon-remove": op.without_epsilons,
    "cleanup": op.trimmed,
    "sort": op.trimmed,
    "prune": op.trimmed,
}
_JOINING: dict[str, Callable[[Net, Net], Net]] = {
    "compose": op.composition,
    "union": op.union,
    "intersect": op.intersection,
    "concatenate": op.concatenation,
    "crossproduct": op.cross_product,
    "shuffle": op.shuffle,
}


class Script:
    def __init__(self, definitions: Definitions) -> None:
        self.definitions = dict(definitions)
        self.stack: list[Net] = []
        self._last: Net | None = None
        self._open: list[Path] = []
        self._compose: Callable[..., Net] = op.composition

    def result(self, text: str, source: str) -> Net:
        """Return the top of the stack, or else the last machine that was defined."""
        cursor = self.run_text(text, source)
        if net := self.stack[-1] if self.stack else self._last:
            return net
        raise cursor.error("this script makes no machine", fix="End it with regex EXPRESSION ;")

    def run_text(self, text: str, source: str) -> Cursor:
        self.run(cursor := Cursor(text, source, RuleError))
        return cursor

    def run(self, cursor: Cursor) -> None:
        while cursor.take(BLANK) and cursor.position < cursor.end:
            if cursor.take(_REGEX):
                self.stack.append(self._statement(cursor))
            elif cursor.take(_DEFINE):
                self._define(cursor)
            elif match := cursor.take(_FILE):
                self._read(cursor, match)
            elif match := cursor.take(_FLAGS_HIDDEN):
                self._compose = composition_past_flags if match[1] else op.composition
            elif cursor.take(_IDLE):
                cursor.take(_REST)
            else:
                self._command(cursor)

    def _statement(self, cursor: Cursor) -> Net:
        reader = _Statement(cursor, self.definitions)
        reader.loosest[".o."] = self._compose
        return reader.statement()

    def _top(self, cursor: Cursor, offset: int) -> Net:
        if not self.stack:
            raise cursor.error("the stack holds no machine here", offset)
        return self.stack.pop()

    def _define(self, cursor: Cursor) -> None:
        match = cursor.expect(_DEFINED, "a name", "Use letters and digits, with no _ or -")
        start = cursor.position
        if match[2] is not None:
            parameters = [name.strip() for name in match[2].split(",")]
            self.definitions[match[1]] = Function(parameters, cursor, start)
            body = Reader(cursor)
            while body.token.kind not in (";", "end"):
                body.advance()
            return
        bare = cursor.take(_BARE)
        if bare and (bare[0].endswith(";") or _COMMAND_NEXT.match(cursor.text, cursor.position)):
            self._last = self._top(cursor, match.start())
        else:
            self._last = self._statement(cursor)
        self.definitions[match[1]] = self._last

    def _read(self, cursor: Cursor, match: re.Match[str]) -> None:
        file = read_beside(cursor, match[2].strip('"'), match.start(2))
        kind = match[1].split()[-1]
        if kind == "lexc":
            self.stack.append(read_lexc(file.text, file.source, self.definitions))
        elif kind == "att":
            self.stack.append(read_att(file.text, file.source))
        elif kind != "source":
            self.stack.append(word_list(file) if kind == "text" else spaced_list(file))
        elif (path := Path(file.source).resolve()) in self._open:
            raise cursor.error("this script reads itself", match.start(2), len(match[2]))
        else:
            self._open.append(path)
            self.run(file)
            self._open.pop()

    def _command(self, cursor: Cursor) -> None:
        match = cursor.expect(_LINE, "a command")
        words, start = match[1].split(), match.start()
        command = " ".join(word for word in words if word not in ("net", "stack", "defined"))
        verb, _, name = command.partition(" ")
        token = Token("name", match[1], start)

        def change_top(operation: Callable[..., Net], *arguments: object) -> None:
            with placed(cursor, token):
                self.stack.append(operation(self._top(cursor, start), *arguments))

        if command in _UNARY:
            change_top(_UNARY[command])
        elif command in _JOINING:
            join = self._compose if command == "compose" else _JOINING[command]
            change_top(lambda top: reduce(join, reversed(self.stack), top))
            del self.stack[:-1]
        elif command.startswith("eliminate flag "):
            change_top(without_flags, words[2:])
        elif words[:2] == ["substitute", "symbol"] and words[3:-1] == ["for"]:
            new, old = ("" if x == "0" else unescaped(x.strip('"')) for x in words[2::2])
            change_top(op.substitution, {old: new} if old else {})
        elif verb == "push" and isinstance(net := self.definitions.get(name), Net):
            self.stack.append(net)
        elif verb == "undefine":
            self.definitions.pop(name, None)
        elif command == "pop":
            self._top(cursor, start)
        elif command == "clear":
            self.stack.clear()
        elif command == "turn":
            self.stack.reverse()
        elif command in ("quit", "exit"):
            cursor.position = cursor.end
        elif verb == "push":
            raise cursor.error(f"nothing is defined as {name}", start, len(token.text))
        elif command:
            fix = "Use define, regex, read lexc, read text, read att, source or a stack command"
            raise cursor.error(
                "this is not a command that Syntagma runs", start, len(token.text), fix
            )


class _Statement(Expression):
    """foma takes a command after a forgotten semicolon for a symbol. Here it is an error."""

    def atom(self) -> Net:
        offset = self.token.offset
        if self.token.text in ("define", "regex") and self.cursor.text[offset - 1] == "\n":
            raise self.error("the statement before this has no end", fix="End it with ;")
        return super().atom()
