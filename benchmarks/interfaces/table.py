"""The tracked table. It is also the store of results, so a run may replace only some rows."""

from pathlib import Path
from statistics import median_low as median

from interfaces.cases import Case
from interfaces.measuring import Row

PATH = Path(__file__).parents[1] / "interfaces.md"
COLUMNS = "Gap,Area,Call,Sizes of `x`,Tiny,Usual,Tenfold,Growth,Needed,Fastest peer,Target"
HEAD = """# Every interface

`python benchmarks interfaces` writes this page.
[Benchmarks](../docs/benchmarks.md#every-interface) has the method.

- **Call** is the code that is timed. `x` is the input, and `it` is made before the clock starts.
- **Growth** is the time for the tenfold input over that for the usual one. **Needed** is the
  growth of the best known method.
- **Fastest peer** is how many times as long the fastest peer takes, at each size. A dash is a
  size that a peer was spared, since it was far behind at the size before.
- **Target** is the ratio that we hold ourselves to: 2, or 0.91 where the peer is the library that
  does our work. A time is a limit for the tiny input.
- **Gap** is the largest of the target over a ratio, a time over its limit, and the growth over
  twice what is needed. Above 1 is a miss.
"""

Cells = list[str]


def call(case: Case) -> str:
    return str(case.ours).replace("|", r"\|")


def key(area: str, case: Case) -> tuple[str, str, str]:
    sizes = ", ".join(f"{size:,}" for size in case.input.sizes)
    return area, call(case), f"{sizes} {case.input.unit}"


def _duration(seconds: float) -> str:
    scale, unit = (1, "s") if seconds >= 1 else (1e3, "ms") if seconds >= 1e-3 else (1e6, "µs")
    return f"{_figure(seconds * scale)} {unit}"


def _figure(number: float) -> str:
    return f"{number:,.0f}" if number >= 10 else f"{number:.2g}"


def cells(area: str, row: Row) -> Cells:
    case, peers, last = row.case, [], None
    for size in range(len(row.ours) * bool(row.peers)):
        ratio, name = row.fastest(size) or (None, last)
        peers.append(f"{name} " * (name != last) + (f"{_figure(ratio)}×" if ratio else "–"))
        last = name
    targets = [f"{case.target:g}×"] * bool(peers) + [_duration(case.limit)] * (case.limit < 60)
    times = [_duration(median(times)) for times in row.ours]
    growth = [f"{_figure(row.growth)}×", f"{case.needs:,}×"]
    shown = [*times, *(growth if row.growth else [""] * 4), ", ".join(peers), ", ".join(targets)]
    return [f"{row.gap:.2f}", *key(area, case), *shown]


def failure(area: str, case: Case, error: Exception) -> Cells:
    return ["inf", *key(area, case), f"Fails with {type(error).__name__}", *[""] * 6]


def line(row: Cells) -> str:
    return f"| {' | '.join(row)} |"


def read() -> dict[tuple[str, ...], Cells]:
    lines = PATH.read_text("utf-8").splitlines() if PATH.exists() else []
    rows = [each[2:-2].split(" | ") for each in lines if each.startswith("| ")][1:]
    return {tuple(row[1:4]): row for row in rows}


def write(rows: list[Cells], uncovered: list[str]) -> None:
    rows = sorted(rows, key=lambda row: (-float(row[0]), row[1:4]))
    missed, compared = sum(float(row[0]) > 1 for row in rows), sum(bool(row[9]) for row in rows)
    names = ", ".join(f"`{name}`" for name in uncovered) or "none"
    summary = (
        f"Of {len(rows):,} cases, {compared:,} have a peer and {missed:,} miss a target.\n"
        f"Public names that no case covers, apart from errors, records and constants: {names}.\n"
    )
    columns = COLUMNS.split(",")
    lines = [HEAD, summary, line(columns), "|---" * len(columns) + "|", *map(line, rows), ""]
    PATH.write_text("\n".join(lines), "utf-8")
