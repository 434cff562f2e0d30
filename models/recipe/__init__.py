"""Trains the phone head that ships as host/ear/data/head.onnx. See models/README.md."""
