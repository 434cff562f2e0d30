"""Cuts all-MiniLM-L6-v2 down to what the host needs, and writes it to host/lang/en/data/meaning.

uv run --group train python -m models.plain.encoder
"""

import re
from pathlib import Path

import onnx
from huggingface_hub import hf_hub_download
from onnx import helper, numpy_helper

from host.lang.en.meaning import FOLDER, MOST_PIECES

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
MIDDLE = "/encoder/layer.2/output/LayerNorm/Add_1_output_0"
SPOKEN = re.compile(r"(?:##)?[a-z]+|'")  # normalised text has no other pieces


def main() -> None:
    model = onnx.load(hf_hub_download(REPOSITORY, "onnx/model_quantized.onnx"))
    vocabulary = Path(hf_hub_download(REPOSITORY, "vocab.txt")).read_text(encoding="utf-8").split("\n")
    numbers = {piece: n for n, piece in enumerate(vocabulary)}
    kept = sorted(filter(SPOKEN.fullmatch, vocabulary))
    rows = {
        "embeddings.word_embeddings.weight_quantized": [numbers[each] for each in ("[UNK]", "[CLS]", "[SEP]", *kept)],
        "embeddings.position_embeddings.weight_quantized": list(range(MOST_PIECES)),
    }
    for weights in model.graph.initializer:
        if weights.name in rows:
            weights.CopyFrom(numpy_helper.from_array(numpy_helper.to_array(weights)[rows[weights.name]], weights.name))
    model.graph.output.append(helper.make_tensor_value_info(MIDDLE, onnx.TensorProto.FLOAT, None))
    FOLDER.mkdir(exist_ok=True)
    (FOLDER / "pieces.txt").write_text("\n".join(kept) + "\n", encoding="utf-8")
    (FOLDER / "encoder.weights").unlink(missing_ok=True)  # or onnx would add to it
    # In a file of their own, the weights are mapped into memory and not copied.
    onnx.save(
        model, FOLDER / "encoder.onnx", save_as_external_data=True, location="encoder.weights", size_threshold=2**16
    )


if __name__ == "__main__":
    main()
