import os
import subprocess
import sys


def test_the_runtime_starts_no_telemetry(tmp_path):
    """Its uploader leaves a session file and an identifier, in the temporary and home folders."""
    places = dict.fromkeys(["TMPDIR", "HOME", "XDG_CACHE_HOME"], str(tmp_path))
    environment = {k: v for k, v in os.environ.items() if k != "ORT_DISABLE_TELEMETRY"} | places
    script = "import os, syntagma; syntagma.analyze('a'); print(os.getenv('ORT_DISABLE_TELEMETRY'))"
    printed = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    assert printed.split() == ["1"]
    assert not list(tmp_path.iterdir())
