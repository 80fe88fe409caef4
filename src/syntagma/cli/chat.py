"""`syntagma chat`."""

import json
import sys
from collections.abc import Iterator
from contextlib import suppress
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from syntagma.cli import options
from syntagma.cli.output import say
from syntagma.cli.signatures import Argument, Option, as_text
from syntagma.core.errors import ArgumentError
from syntagma.core.reading import decode, find_files
from syntagma.core.writing import check_writable

if TYPE_CHECKING:
    from syntagma.chat import Bot


_UNHEARD = "Sorry, I heard nothing."


class Format(StrEnum):
    text = "text"
    jsonl = "jsonl"


def chat(
    bot: Annotated[
        str,
        Argument(
            metavar="[BOT]",
            help="eliza, flight, a .toml script or dialogue, or a table of questions and answers.",
        ),
    ] = "eliza",
    audio: Annotated[
        list[str] | None,
        Option(metavar="FILE", help="A spoken turn, or a folder of them. Give it once for each."),
    ] = None,
    output: Annotated[
        str | None, options.destination("OUT", "Speak the replies into this file.")
    ] = None,
    speak: Annotated[bool, Option("--speak", help="Say each reply on the speakers.")] = False,
    steps: Annotated[bool, Option("--steps", help="Show how each reply is found.")] = False,
    form: Annotated[Format, Option("--format")] = Format.text,
    lang: Annotated[str, options.language("The language of speech and an FAQ.")] = "en",
    seed: Annotated[int | None, Option(metavar="N", help="Vary ELIZA's replies.")] = None,
    today: Annotated[
        str | None, Option(metavar="DATE", help="The day that a dialogue's dates count from.")
    ] = None,
    question: Annotated[str, options.heading("An FAQ's questions.")] = "question",
    answer: Annotated[str, options.heading("An FAQ's answers.")] = "answer",
    model: options.Whisper = "base",
    voice: options.Voice = None,
    encoding: options.Encoding = None,
) -> None:
    """Talk to ELIZA, a task dialogue or an FAQ: at the keyboard, by piped lines, or in audio files.

    \b
    Examples:
      syntagma chat
      echo "Book a flight from Mumbai to Delhi" | syntagma chat flight
      syntagma chat faq.csv --audio question.wav -o answer.mp3
    """
    from syntagma import chat as bots, speech

    recordings = find_files(audio or [])
    if output is not None:
        from syntagma.speech.audio import check_ending

        if output == "-":
            raise ArgumentError("the replies are printed, so audio needs a file", fix="Name one")
        check_ending(output)
        check_writable(output, recordings)
    table: dict[str, Any] = {"question": question, "answer": answer, "encoding": encoding}
    partner = bots.load(bot, seed=seed, reference=today, language=lang, **table)
    turns = (str(speech.transcribe(each, language=lang, model=model)) for each in recordings)
    replies = []
    for turn in turns if recordings else _typed(partner, encoding):
        if steps:
            say(partner.steps(turn))  # type: ignore[attr-defined]
        is_last = turn.rstrip(".!").casefold() == "quit"
        reply = partner.farewell(turn) if is_last else partner.respond(turn) if turn else _UNHEARD
        if form == "jsonl":
            line = json.dumps(_record(partner, turn, reply), ensure_ascii=False, default=str)
        else:
            line = f"> {turn}\n{reply}" if recordings else str(reply)
        print(line, flush=True)
        replies.append(str(reply))
        if speak:
            speech.speak(str(reply), language=lang, voice=voice)
        if is_last or (partner.finished and not recordings and sys.stdin.isatty()):
            break
    if output is not None:
        speech.speak("\n\n".join(replies), Path(output), language=lang, voice=voice)


def _typed(bot: "Bot", encoding: str | None) -> Iterator[str]:
    """Yield each line as soon as it has come, so that another program can hold a conversation."""
    if not sys.stdin.isatty():
        held = ""
        for piece in decode(iter(sys.stdin.buffer.readline, b""), "<stdin>", encoding):
            *lines, held = (held + piece).split("\n")
            yield from filter(None, map(str.strip, lines))
        yield from filter(None, [held.strip()])
        return
    say(f"{bot.greeting} (Type quit to leave.)")
    with suppress(EOFError):
        while True:
            if line := as_text(input("> ")).strip():
                yield line


def _record(bot: "Bot", turn: str, reply: str | None) -> dict[str, Any]:
    record: dict[str, Any] = {"text": turn, "reply": reply}
    if completed := getattr(bot, "completed", None):
        record["completed"] = completed.pop()._asdict()
    return record | {
        name: getattr(bot, name) for name in ("intent", "values") if hasattr(bot, name)
    }
