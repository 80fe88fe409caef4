"""`syntagma speak`."""

import os
import re
from typing import Annotated

from syntagma.cli import options
from syntagma.cli.inputs import Inputs
from syntagma.cli.signatures import Argument, Option, as_text
from syntagma.core.web import is_url

_FILE_NAME = re.compile(r"(?i)\S+\.(?:txt|md|pdf|docx|html?|csv|tsv|jsonl)|\S+[/\\]")


def speak(
    words: Annotated[
        list[str] | None,
        Argument(metavar="TEXT|FILE...", help="The text, or files that hold it; none for stdin."),
    ] = None,
    lang: Annotated[
        str | None,
        options.language("The language of the text. [default: en, unless it is clearly another]"),
    ] = None,
    voice: options.Voice = None,
    speed: Annotated[float, Option(metavar="X", help="From 0.5 to 2.5.")] = 1,
    column: options.Column = None,
    encoding: options.Encoding = None,
    output: Annotated[
        str | None,
        options.destination(
            "OUT", "A wav, mp3, flac, ogg or m4a file; - for WAV on stdout. [default: the speakers]"
        ),
    ] = None,
) -> None:
    """Say a text, with Piper in English and eSpeak NG in other languages.

    \b
    Examples:
      syntagma speak "Welcome to natural language programming."
      syntagma speak story.txt -o story.mp3
      syntagma speak "Selamat pagi" --lang id -o pagi.wav
      syntagma speak -o cold.wav -- "-5 degrees"
    """
    from syntagma import speech
    from syntagma.core.documents import read_documents

    if not words or all(map(_is_source, words)):
        paths = Inputs(words, None if output == "-" else output).paths
        documents = read_documents(*paths, column=column, encoding=encoding)
        text = "\n\n".join(document.read() for document in documents)
    else:
        text = as_text(" ".join(words))
    speech.speak(text, output, language=lang, voice=voice, speed=speed)


def _is_source(word: str) -> bool:
    """A mistyped file's name is reported, and never read aloud."""
    return word == "-" or is_url(word) or os.path.exists(word) or bool(_FILE_NAME.fullmatch(word))  # noqa: PTH110
