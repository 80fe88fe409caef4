"""`syntagma prove`."""

import json
import re
import sys
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import click

from syntagma.cli import options
from syntagma.cli.output import write_all
from syntagma.cli.signatures import Argument, Option, as_text
from syntagma.core.errors import ArgumentError
from syntagma.core.reading import find_files, read_text, source_name
from syntagma.core.writing import check_writable

if TYPE_CHECKING:
    from syntagma.inference import Verdict

_STATUSES = {"valid": 0, "invalid": 3, "unknown": 4}  # 1 and 2 are errors, as in every command.
_NEGATION = re.compile(r"(?!(?:-[ho]|--[a-z][a-z-]+(?:=.*)?|--)\Z)-.+", re.DOTALL)
_GUARD = "\0"  # No argument can hold it.


class Method(StrEnum):
    auto = "auto"
    z3 = "z3"
    tableau = "tableau"
    resolution = "resolution"


class Format(StrEnum):
    text = "text"
    json = "json"
    svg = "svg"


class Command(click.Command):
    """Takes `-p` and `--p` for formulas. Only `-h`, `-o` and longer words are options."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        valued = {flag for own in self.params if own.metavar for flag in own.opts if flag[0] == "-"}
        guarded = [
            _GUARD + each if _NEGATION.fullmatch(each) and before not in valued else each
            for before, each in zip(["", *args], args, strict=False)
        ]
        return super().parse_args(ctx, guarded)


def prove(
    goal: Annotated[str, Argument(metavar="GOAL", type=as_text, help="The formula to prove.")],
    assumptions: Annotated[
        list[str] | None,
        Argument(metavar="[ASSUMPTION]...", type=as_text, help="What it may be proved from."),
    ] = None,
    files: Annotated[
        list[str] | None,
        Option("--file", metavar="FILE", help="More assumptions, one a line; - for stdin."),
    ] = None,
    method: Annotated[Method, Option(help="The prover.")] = Method.auto,
    steps: Annotated[bool, Option("--steps", help="Show the proof, line by line.")] = False,
    form: Annotated[Format | None, options.TEXT_FORMAT] = None,
    timeout: Annotated[float, Option(metavar="S", help="Give up after S seconds.")] = 10,
    limit: Annotated[
        int, Option(metavar="N", min=1, help="Give up after N units of work.")
    ] = 1_000_000,
    encoding: options.Encoding = None,
    output: options.Output = None,
) -> None:
    """Say whether a formula of first-order logic follows from others.

    The exit status is 0 for valid, 3 for invalid and 4 for unknown. The svg format draws a tableau.

    \b
    Examples:
      syntagma prove "mortal(sam)" "all x.(man(x) -> mortal(x))" "man(sam)"
      syntagma prove "-P" "P -> Q" "-Q" --steps
      syntagma prove "person(mia)" --file facts.fol --format json
    """
    from syntagma import logic
    from syntagma.inference.api import prove_by_any

    if not timeout > 0:
        raise click.BadParameter("it must be above 0", param_hint="--timeout")
    form = form or Format(options.format_of(output, Format, "text"))
    if (steps and method == Method.z3) or (
        form == Format.svg and method not in ("auto", "tableau")
    ):
        raise ArgumentError(f"{method} cannot show its proof that way", fix="Use --method tableau")
    typed = {"goal": goal} | {f"assumption {i}": x for i, x in enumerate(assumptions or [], 1)}
    parse = logic.LogicParser().parse
    wanted, *given = (parse(text.removeprefix(_GUARD), source=name) for name, text in typed.items())
    paths = find_files(files or [])
    if output is not None:
        check_writable(output, paths)
    for path in paths:
        given += logic.read_logic(read_text(path, encoding), source=source_name(path))
    methods = [method.value]
    if method == Method.auto and (steps or form == Format.svg):
        methods = ["tableau"] + ["resolution"] * (form != Format.svg)
    verdict = prove_by_any(wanted, given, methods, limit=limit, timeout=timeout)
    write_all([_written(verdict, form, steps), "\n"], output)
    sys.exit(_STATUSES[verdict.status])


def _written(verdict: "Verdict", form: Format, steps: bool) -> str:
    from syntagma.inference.proofs import Tableau

    if form == Format.json:
        return json.dumps(verdict.to_dict(steps=steps), ensure_ascii=False, indent=2)
    if form == Format.svg:
        return (verdict.steps if isinstance(verdict.steps, Tableau) else Tableau([])).to_svg()
    return verdict.explain() + (f"\n\n{verdict.steps}" if steps and verdict.steps else "")
