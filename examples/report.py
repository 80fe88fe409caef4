"""A report from a table of sales: python examples/report.py [FILE]"""

import sys
from pathlib import Path

import syntagma as sg
from syntagma.nlg import NP, RST, Clause, Fact, Pool, Schema, Template, write

OPENING = Template("Our {regions:count region} sold {total:,} units this year.")
SCHEMA = Schema("total trend? / leader change / products?")


def read_rows(path):
    for row in sg.read_documents(path, column="region"):
        cells = {name.lower(): cell for name, cell in row.metadata.items()}
        try:
            before, now = (int(cells[name].replace(",", "")) for name in ("last year", "this year"))
        except (KeyError, ValueError):
            sys.exit(f"{row.source}: 'last year' and 'this year' must be whole numbers")
        yield {**cells, "region": f"the {row.read().strip()}", "before": before, "now": now}


def change(subject, before, now):
    if now == before:
        return Clause(subject, "hold steady", None, f"at {now:,}", tense="past")
    verb = "rise" if now > before else "fall"
    share = f"by {abs(now - before) / before:.0%}" if before else None
    return Clause(subject, verb, None, [share, f"to {now:,}"], tense="past")


def report(path):
    rows = sorted(read_rows(path), key=lambda row: row["before"] - row["now"])
    if not rows:
        sys.exit(f"{path}: there are no rows")
    before, now = (sum(row[year] for row in rows) for year in ("before", "now"))
    pool = Pool([Fact("total", OPENING.fill(regions=len(rows), total=now))])
    if before and now != before:
        side = f"{abs(now - before) / before:.0%} {'more' if now > before else 'fewer'}"
        pool.push(Fact("trend", Clause("that", "be", f"{side} than last year")))
    best = max(rows, key=lambda row: row["now"])
    manager = best.get("manager") and Clause(best["manager"], "run")
    leader = NP(best["region"], relative=manager or None, aside=True, gender="neuter")
    pool.push(Fact("leader", Clause(leader, "sell", "the most", tense="past")))
    pool.provide("change", lambda _: changes(rows))  # Pulled only if the schema asks for it.
    for row in sorted(rows, key=lambda row: row.get("best seller", "")):
        if product := row.get("best seller"):
            liked = Clause(row["region"], "favour", NP(product, plural=True), tense="past")
            pool.push(Fact("products", liked))
    return write(SCHEMA.plan(pool))


def changes(rows):
    """The best and the worst are set against each other, if they went opposite ways."""
    said = [change(f"sales in {row['region']}", row["before"], row["now"]) for row in rows]
    if (said[0].verb, said[-1].verb) != ("rise", "fall"):
        return said
    return [RST("contrast", said[0], said[-1]), *said[1:-1]]


if __name__ == "__main__":
    print(report(sys.argv[1] if sys.argv[1:] else Path(__file__).with_name("sales.csv")))
