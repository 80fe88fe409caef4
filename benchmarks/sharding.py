"""`syntagma batch` on one worker and on two, the size of its shards, and what it costs at scale."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import distributed
import psutil
import texts
from timing import seconds

COPIES = 8  # Of the news, which has about 350,000 tokens.
ROUNDS = 3
AT_SCALE, CORES = 10**10, 64  # Tokens, and the cluster that the estimate is for.
PRICE = 0.05  # Dollars for a core-hour. It is assumed, not measured.
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@contextmanager
def _cluster(workers: int):
    """Yield the address and the process of a new scheduler. Dask has its default settings."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))

        def start(*arguments: str) -> int:
            command = [sys.executable, "-m", "dask", *arguments, *LOOPBACK]
            command += "--scheduler-file", "scheduler.json"
            process = subprocess.Popen(command, cwd=folder, stderr=subprocess.DEVNULL)
            stack.enter_context(process)
            stack.callback(process.kill)
            return process.pid

        scheduler = start("scheduler", "--port", "0")
        for _ in range(workers):
            start("worker", "--nthreads", "1", "--no-nanny", "--local-directory", ".")
        with distributed.Client(scheduler_file=folder / "scheduler.json", timeout=60) as client:
            client.wait_for_workers(workers, 60)
            address = client.scheduler.address
        yield address, psutil.Process(scheduler)


def _command(*arguments: object) -> float:
    """Return how long a command takes, from the start of its process to the end."""
    command = [sys.executable, "-m", "syntagma", *map(str, arguments)]
    return seconds(lambda: subprocess.run(command, check=True, stderr=subprocess.DEVNULL))


def _journal(folder: Path) -> list[dict]:
    return [*map(json.loads, (folder / "_batch.jsonl").read_text().splitlines())][1:-1]


def _size(folder: Path) -> int:
    return sum(shard.stat().st_size for shard in folder.glob("part-*"))


def _driver_seconds(source: Path, folder: Path, **options) -> float:
    """Return the processor time of this process alone, as the driver of a run."""
    from syntagma.batch import annotate

    start = time.process_time()
    annotate(source, folder, replace=True, **options)
    return time.process_time() - start


def _row(task: str, rate: float, base: float | None = None, target: float | None = None):
    ratio = f"{rate / base:.2f}×" if base else ""
    wanted = f"{target}×" + ", missed" * (rate < target * base) if target else ""
    return [task, f"{rate:,.0f} tokens/s", ratio, wanted]


def rows() -> Iterator[list[str]]:
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed package has its bytecode.
    with TemporaryDirectory() as name:
        yield from _measured(Path(name))


def _measured(work: Path) -> Iterator[list[str]]:
    news, small, out = work / "news.jsonl", work / "small.txt", work / "out"
    lines = [json.dumps({"text": story}) + "\n" for story in texts.news()]
    news.write_text("".join(lines) * COPIES)
    (sample := work / "sample.jsonl").write_text("".join(lines))
    small.write_text(texts.news()[0], "utf-8")

    def batch(source: Path, *options: object) -> float:
        return _command("batch", source, "-o", out, "--replace", *options)

    def tokens() -> int:
        return sum(shard["tokens"] for shard in _journal(out))

    yield ["Measure", "Result", "Against one worker", "Target"]
    yield ["One short file, start to end", f"{min(batch(small) for _ in range(3)):.2f} s", "", ""]
    one = batch(news, "--workers", 1)
    count, expected = tokens(), _journal(out)
    yield _row(f"One process, {count / 1e6:.1f}M tokens to Parquet", count / one)
    yield _row("Two processes", count / batch(news, "--workers", 2), count / one)
    yield _row("A rerun, which only checks", count / _command("batch", news, "-o", out))
    yield _row("`syntagma index` of those shards", count / _command("index", out, "-o", work / "i"))
    yield _row("Two processes, to CoNLL-U", count / batch(news, "--workers", 2, "--format=conllu"))

    def on_dask(workers: int) -> float:
        with _cluster(workers) as (address, _):  # Each run starts cold, with no model loaded.
            rate = count / batch(news, "--cluster", address)
        assert _journal(out) == expected
        return rate

    alone, paired = map(max, zip(*[(on_dask(1), on_dask(2)) for _ in range(ROUNDS)], strict=True))
    yield _row("One Dask worker", alone)
    yield _row("Two Dask workers", paired, alone, 1.7)

    with _cluster(2) as (address, scheduler):
        _driver_seconds(small, out, cluster=address)  # Imports are no part of the rate.
        before = sum(scheduler.cpu_times()[:2])
        driver = _driver_seconds(news, out, cluster=address)
        scheduling = sum(scheduler.cpu_times()[:2]) - before
    most = count / max(driver, scheduling)
    yield _row("The driver, by its processor time", count / driver)
    yield _row("Dask's scheduler, likewise", count / scheduling)

    # Sizes are of one copy, since a repeated text would compress too well.
    each = {"The input": news.stat().st_size / count}
    for title, form in {"Parquet": "parquet", "CoNLL-U": "conllu"}.items():
        batch(sample, "--format", form)
        each[title] = _size(out) / tokens()
    for form, size in each.items():
        total = f"{size * AT_SCALE / 1e9:,.0f} GB for ten billion"
        yield [form, f"{size:.1f} bytes a token; {total}", "", ""]
    hours = 2 * AT_SCALE / paired / 3600
    cost = f"{hours:.0f} core-hours, or ${hours * PRICE:.2f} at ${PRICE} each"
    yield ["Estimate: ten billion tokens, at the rate of two Dask workers", cost, "", ""]
    minutes = AT_SCALE / min(most, CORES * paired / 2) / 60
    yield [f"Estimate: the same on {CORES} cores, from one driver", f"{minutes:.0f} min", "", ""]
    yield ["Estimate: the workers that one driver can feed", f"{2 * most / paired:.0f}", "", ""]
