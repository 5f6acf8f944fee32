"""Turns a Llama-shaped checkpoint with the SmolLM tokenizer into a quantised GGUF file."""

import json
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import gguf
import ml_dtypes  # noqa: F401  (teaches NumPy the bfloat16 that checkpoints are stored in)
import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

Tensor = NDArray[Any]
Quant = gguf.GGMLQuantizationType

# Four bits ruin a narrower model, which is quick enough at eight.
FOUR_BIT_WIDTH = 2048


def convertible(checkpoint: Path) -> bool:
    """Needs only the JSON files. Anything else would convert, and then write nonsense."""
    config = json.loads((checkpoint / "config.json").read_bytes())
    splitter = json.loads((checkpoint / "tokenizer.json").read_bytes()).get("pre_tokenizer") or {}
    steps = [step["type"] for step in splitter.get("pretokenizers", [])]
    plain_llama = config.get("model_type") == "llama" and not config.get("rope_scaling")
    return plain_llama and steps == ["Digits", "ByteLevel"]


def convert(checkpoint: Path, target: Path, progress: Callable[[int], None]) -> None:
    """`progress` is told how many bytes of the checkpoint have been read."""
    config = json.loads((checkpoint / "config.json").read_bytes())
    writer = gguf.GGUFWriter(target, "llama")
    _describe(writer, config)
    _add_tokenizer(writer, checkpoint, config["vocab_size"])
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    read = 0
    for source_name, tensor in _tensors(checkpoint):
        if name := names.get_name(source_name, try_suffixes=(".weight", ".bias")):
            _add_tensor(writer, name, tensor.astype(np.float32), config)
        progress(read := read + tensor.nbytes)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def _tensors(checkpoint: Path) -> Iterator[tuple[str, Tensor]]:
    for shard in sorted(checkpoint.glob("model*.safetensors")):
        with safe_open(shard, framework="numpy") as tensors:
            for name in tensors.keys():  # noqa: SIM118  (it is not a dictionary)
                yield name, tensors.get_tensor(name)


def _describe(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    writer.add_vocab_size(config["vocab_size"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_rope_dimension_count(config["hidden_size"] // config["num_attention_heads"])


def _add_tokenizer(writer: gguf.GGUFWriter, checkpoint: Path, size: int) -> None:
    tokenizer = json.loads((checkpoint / "tokenizer.json").read_bytes())
    control = {token["id"]: token["content"] for token in tokenizer["added_tokens"]}
    tokens = {number: text for text, number in tokenizer["model"]["vocab"].items()} | control
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list([tokens[number] for number in range(size)])
    writer.add_token_types(
        [gguf.TokenType.CONTROL if n in control else gguf.TokenType.NORMAL for n in range(size)]
    )
    gguf.SpecialVocab(checkpoint, load_merges=True).add_to_gguf(writer, quiet=True)


def _add_tensor(writer: gguf.GGUFWriter, name: str, tensor: Tensor, config: dict[str, Any]) -> None:
    if tensor.ndim == 1:
        writer.add_tensor(name, tensor)
        return
    if ".attn_q." in name:
        tensor = _interleave(tensor, config["num_attention_heads"])
    elif ".attn_k." in name:
        tensor = _interleave(tensor, config["num_key_value_heads"])
    four_bits = name.startswith("blk.") and config["hidden_size"] >= FOUR_BIT_WIDTH
    kind = Quant.Q4_0 if four_bits else Quant.Q8_0
    writer.add_tensor(name, gguf.quants.quantize(tensor, kind), raw_dtype=kind)


def _interleave(tensor: Tensor, heads: int) -> Tensor:
    """llama.cpp rotates neighbouring rows of a head, where the checkpoint pairs its halves."""
    rows, columns = tensor.shape
    return tensor.reshape(heads, 2, -1, columns).swapaxes(1, 2).reshape(rows, columns)
