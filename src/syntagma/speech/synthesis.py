"""Text to speech, a sentence at a time."""

import os
import re
import textwrap
import unicodedata
from collections.abc import Iterator

import numpy as np
import regex

from syntagma.classify.language_names import code_of, identifier
from syntagma.core.checks import check_text
from syntagma.core.errors import ArgumentError, LanguageError
from syntagma.core.writing import StrPath, check_writable
from syntagma.speech import audio, voices
from syntagma.speech.audio import Audio
from syntagma.tokenize import sent_tokenize

_LONGEST = 400  # Characters at once. Piper's memory grows as their square.
_PAUSE = 0.25  # Seconds after each sentence.
# Both engines take a control character for a command, and [[ ]] for phonemes.
_NOT_TEXT = regex.compile(r"[\p{Cc}\p{Cs}\ufeff]|(?<=\[)\[+|(?<=\])\]+")


def speak(
    text: str,
    path: StrPath | None = None,
    *,
    language: str | None = None,
    voice: StrPath | None = None,
    speed: float = 1,
) -> None:
    """Say a text on the speakers, or into a file: wav, mp3, flac, ogg, opus or m4a.

    `voice` is a Piper voice's name or file, or `espeak`. Without one, Piper speaks English and
    eSpeak NG the rest. Without a `language`, it is English unless the text is clearly in another.
    """
    if path is None:
        return audio.play(_pieces(text, language, voice, speed))
    audio.check_ending(path)
    check_writable(path)
    return audio.write_audio(_pieces(text, language, voice, speed), path)


def synthesize(
    text: str, *, language: str | None = None, voice: StrPath | None = None, speed: float = 1
) -> Audio:
    """Return the sound that `speak` makes."""
    pieces = list(_pieces(text, language, voice, speed))
    return Audio(np.concatenate([piece.samples for piece in pieces]), pieces[0].rate)


def _pieces(
    text: str, language: str | None, voice: StrPath | None, speed: float
) -> Iterator[Audio]:
    if not any(map(str.isalnum, check_text(text))):
        raise ArgumentError("there are no words to speak", fix="Give some text")
    if not 0.5 <= speed <= 2.5:
        raise ArgumentError(f"the speed is {speed}", fix="Give one from 0.5 to 2.5")
    code = None if language is None or language == "auto" else code_of(language, region=True)
    if voice is None or voice in (voices.ESPEAK, "espeak-ng"):
        code = code or _language_of(text)
        is_neural = voice is None and code.partition("-")[0] == "en"
        voice = voices.ENGLISH if is_neural else voices.ESPEAK
    if voice == voices.ESPEAK:
        say = voices.espeak_voice(str(code), speed)
    else:
        say = voices.piper_voice(os.fspath(voice), code, speed)
    return (_with_pause(say(each), speed) for each in _sentences(text))


def _language_of(text: str) -> str:
    from syntagma.pipeline.languages import CERTAIN, SAMPLE

    sample = text[:SAMPLE]
    odds, letters = identifier().log_odds(sample), "".join(filter(str.isalpha, sample))
    is_latin = 2 * len(regex.findall(r"\p{Latin}", letters)) >= len(letters)
    if is_latin and (not odds or odds.get("en", -CERTAIN) > -CERTAIN):
        return "en"
    if not odds:
        raise LanguageError("the text is in a script that no model knows", fix="Name its language")
    return max(odds, key=odds.__getitem__)


def _sentences(text: str) -> Iterator[str]:
    # eSpeak, which Piper uses too, does not join an accent to its letter.
    for paragraph in re.split(r"\n\s*\n", unicodedata.normalize("NFC", text)):
        for sentence in sent_tokenize(" ".join(_NOT_TEXT.sub(" ", paragraph).split())):
            if any(map(str.isalnum, sentence)):
                yield from textwrap.wrap(sentence, _LONGEST)


def _with_pause(sound: Audio, speed: float) -> Audio:
    return Audio(np.pad(sound.samples, (0, int(_PAUSE * sound.rate / speed))), sound.rate)
