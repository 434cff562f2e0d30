"""How host/ear/data/speaker.onnx is made. See models/README.md."""
