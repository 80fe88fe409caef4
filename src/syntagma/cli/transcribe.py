"""`syntagma transcribe`."""

import json
import sys
from collections.abc import Iterator
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

from syntagma.cli import options
from syntagma.cli.inputs import Inputs
from syntagma.cli.output import write_all, written_rows
from syntagma.cli.signatures import Argument, Option
from syntagma.core.errors import ArgumentError, ModelError
from syntagma.core.reading import ending_of, source_name

if TYPE_CHECKING:
    from syntagma.speech import Transcript

_RECORDINGS = "wav mp3 flac ogg opus m4a aac wma mp4 mkv mov webm avi".split()


class Format(StrEnum):
    text = "text"
    table = "table"
    srt = "srt"
    vtt = "vtt"
    json = "json"
    jsonl = "jsonl"
    csv = "csv"


def transcribe(
    files: Annotated[
        list[str] | None,
        Argument(metavar="AUDIO...", help="Audio or video files, or folders; - or none for stdin."),
    ] = None,
    lang: Annotated[
        str | None, options.language("The language spoken. [default: detected]")
    ] = None,
    model: options.Whisper = "base",
    form: Annotated[Format | None, options.TEXT_FORMAT] = None,
    timestamps: Annotated[bool, Option("--timestamps", help="The same as --format table.")] = False,
    lm: Annotated[
        str | None,
        Option(metavar="PATH", help="Rescore with a model from `train lm`, or an ARPA file."),
    ] = None,
    lm_weight: Annotated[float, Option(metavar="W", min=0, help="The weight of --lm.")] = 0.5,
    beams: Annotated[
        int | None, Option(metavar="N", help="Hypotheses to keep. [default: 5, or 10 with --lm]")
    ] = None,
    threads: Annotated[int, Option(metavar="N", help="How many threads; 0 is up to 4.")] = 0,
    output: options.Output = None,
) -> None:
    """Write down speech, with Whisper. The model is fetched once.

    \b
    Examples:
      syntagma transcribe talk.mp3
      syntagma transcribe lecture.m4a --lang id -o lecture.srt
      syntagma transcribe calls/ --lm jargon.lm -o calls.jsonl
    """
    if not files and sys.stdin.isatty():
        raise ArgumentError("there is no audio to read", fix="Name a file, or pipe one in")
    inputs = Inputs(files, output, lm)
    if output is not None and ending_of(output) in _RECORDINGS:
        fix = "End the name in .txt, .srt, .vtt or .json"
        raise ArgumentError("a transcript is text, and this names a recording", at=output, fix=fix)
    chosen = form or options.format_of(output, Format, "table" if timestamps else "text")
    is_many = len(inputs.paths) > 1
    if is_many and chosen in ("srt", "vtt"):
        raise ArgumentError(
            "subtitles are for one recording", fix="Name one, or use --format jsonl"
        )
    from syntagma.cli import saved
    from syntagma.core.documents.files import reporting
    from syntagma.speech import Recognizer

    if lm is not None and saved.kind_of(lm) != "language model":
        raise ModelError(
            "this is no language model", at=lm, fix="Make one with `syntagma train lm`"
        )
    prior = None if lm is None else saved.load(lm)
    recognizer = Recognizer.load(model, threads=threads)
    lang = recognizer.known_language(lang)
    with inputs.reading(streaming=is_many) as watching:

        def heard() -> "Iterator[tuple[str, Transcript]]":
            settings = {"lm": prior, "lm_weight": lm_weight, "progress": watching["progress"]}
            for path in inputs.paths:
                with reporting(watching["on_error"]):
                    said = recognizer.transcribe(path, language=lang, beams=beams, **settings)
                    yield source_name(path), said

        write_all(_written(heard(), chosen, is_many), output)
    inputs.finish()


def _written(heard: "Iterator[tuple[str, Transcript]]", form: str, is_many: bool) -> Iterator[str]:
    if form in ("table", "csv"):
        rows = ((name, *each)[not is_many :] for name, said in heard for each in said.segments)
        yield from written_rows(["file", "start", "end", "text"][not is_many :], rows, form)
    elif form in ("json", "jsonl"):
        records = ({"file": name, **said.to_dict()} for name, said in heard)
        for each in [list(records)] if is_many and form == "json" else records:
            yield json.dumps(each, ensure_ascii=False) + "\n"
    else:
        for name, said in heard:
            if form != "text":
                yield said.to_srt() if form == "srt" else said.to_vtt()
            elif said or is_many:
                yield f"{name}\t{said}\n" if is_many else f"{said}\n"
