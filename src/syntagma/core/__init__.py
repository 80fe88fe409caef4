"""What every other package builds on: errors, files, strings and drawing."""

import os

# Unless this is set before it loads, ONNX Runtime reports its use to Microsoft over the network.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
