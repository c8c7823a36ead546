"""A small English embedding model, run with ONNX Runtime."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

NAME = "Xenova/all-MiniLM-L6-v2"
_REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
_FILES = ("onnx/model_quantized.onnx", "tokenizer.json")
_MOST_TOKENS = 384


class LocalModel:
    """Making one blocks, and fetches the files unless they are cached or in `folder`."""

    def __init__(self, folder: Path | None) -> None:
        import onnxruntime
        from huggingface_hub import hf_hub_download
        from tokenizers import Tokenizer

        weights, words = (
            str(folder / file) if folder else hf_hub_download(NAME, file, revision=_REVISION) for file in _FILES
        )
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        # A call keeps to its own thread, so an ingestion takes one core and no more.
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(weights, options, providers=["CPUExecutionProvider"])
        self._tokenizer = Tokenizer.from_file(words)
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(_MOST_TOKENS)

    def embed(self, texts: Sequence[str]) -> list[NDArray[np.float32]]:
        """One at a time: no padding is computed, and no vector depends on the others in its batch."""
        vectors = []
        for text in texts:
            ids = np.array([self._tokenizer.encode(text).ids], dtype=np.int64)
            inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
            vectors.append(self._session.run(None, inputs)[0][0].mean(axis=0))
        return vectors
