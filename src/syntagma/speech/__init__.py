"""Speech to text and text to speech, on this machine."""

from syntagma.core.lazy import lazy_names

TYPE_CHECKING = False
if TYPE_CHECKING:
    from syntagma.speech.audio import Audio as Audio
    from syntagma.speech.channel import Hypothesis as Hypothesis, rescore as rescore
    from syntagma.speech.recognition import Recognizer as Recognizer, transcribe as transcribe
    from syntagma.speech.scoring import (
        word_error_rate as word_error_rate,
        word_errors as word_errors,
    )
    from syntagma.speech.synthesis import speak as speak, synthesize as synthesize
    from syntagma.speech.transcripts import Segment as Segment, Transcript as Transcript
else:
    __getattr__, __dir__, __all__ = lazy_names(
        __name__,
        {
            "audio": "Audio",
            "channel": "Hypothesis rescore",
            "recognition": "Recognizer transcribe",
            "scoring": "word_error_rate word_errors",
            "synthesis": "speak synthesize",
            "transcripts": "Segment Transcript",
        },
    )
