"""Building many objects at once without the cycle collector's repeated passes over them."""

import gc


class collector_paused:
    """For work that makes no garbage. The passes take most of the time of building a large tree."""

    def __enter__(self) -> None:
        self._was_running = gc.isenabled()
        gc.disable()

    def __exit__(self, *_: object) -> None:
        if self._was_running:
            gc.enable()
