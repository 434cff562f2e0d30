"""How host/ear/data/speaker.onnx is made. See ../speaker.md."""
