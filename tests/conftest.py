import host  # noqa: F401  (it turns onnxruntime's telemetry off, before any test imports that)
