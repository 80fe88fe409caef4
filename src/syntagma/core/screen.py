"""Showing a picture to someone who is running a script."""

import os
import sys
import tempfile
import webbrowser
from pathlib import Path


def show(svg: str, name: str) -> Path:
    """Save a picture and open it. Where there is no screen, say where it was saved."""
    with tempfile.NamedTemporaryFile("wb", prefix=f"{name}-", suffix=".svg", delete=False) as file:
        file.write(svg.encode())
    path = Path(file.name)
    has_screen = sys.platform in ("darwin", "win32") or {"DISPLAY", "WAYLAND_DISPLAY"} & {
        *os.environ
    }
    if not (has_screen and webbrowser.open(path.as_uri())):
        print(f"The picture is in {path}")
    return path
