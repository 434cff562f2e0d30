"""An offline voice host for the card game Kings Cup."""

import os

# Or onnxruntime reports to Microsoft and stores a device id. It reads this as it loads, and every process of the host,
# Piper's too, starts here.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
