"""Builds two int8 graphs from Whisper's weights: an encoder of chosen frames, and a decoder of a tree of tokens."""

import shutil
from collections.abc import Callable
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

from edgedial.models.graph import CONTRIB, Array, Graph

HEAD_SIZE = 64
TEXT_TOKENS = 50257  # with the end token; those after it are timestamps and task markers


def build(source: Path, out: Path) -> None:
    """Make a model folder from the hub's files in `source`."""
    tensors = load_file(source / "model.safetensors")
    weights = {name.removeprefix("model."): value.astype(np.float32) for name, value in tensors.items()}
    _write_encoder(_Layers(weights, Graph.matmul_int8), out / "encoder.onnx")
    # Rival hypotheses share a decoder run, and one scale for all would let them blur each other.
    _write_decoder(_Layers(weights, Graph.matmul_int8_blocks), out / "decoder.onnx")
    # Kept out of the graph, so that only the rows in use are read.
    np.save(out / "embeddings.npy", weights["decoder.embed_tokens.weight"].astype(np.float16))
    shutil.copyfile(source / "tokenizer.json", out / "tokenizer.json")


class _Layers(Graph):
    """A graph that adds the parts of a transformer, by the names of their weights."""

    def __init__(self, weights: dict[str, Array], matmul: Callable[[Graph, str, Array, Array], str]) -> None:
        super().__init__()
        self.matmul = matmul
        self.weights = weights
        self.width = len(weights["encoder.layer_norm.weight"])
        self.heads = self.width // HEAD_SIZE
        self.depth = sum(name.startswith("encoder") and name.endswith("fc1.bias") for name in weights)

    def linear(self, x: str, name: str, scale: float = 1) -> str:
        weight = self.weights[f"{name}.weight"]
        bias = self.weights.get(f"{name}.bias", np.zeros(len(weight), np.float32))
        return self.matmul(self, x, weight * scale, bias * scale)

    def norm(self, x: str, name: str) -> str:
        return self.op("LayerNormalization", x, self.weights[f"{name}.weight"], self.weights[f"{name}.bias"])

    def convolution(self, x: str, name: str, stride: int) -> str:
        kernel, bias = self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]
        return self.op("Gelu", self.op("Conv", x, kernel, bias, pads=[1, 1], strides=[stride]))

    def split_heads(self, x: str, order: tuple[int, ...] = (1, 0, 2)) -> str:
        return self.op("Transpose", self.op("Reshape", x, np.array([-1, self.heads, HEAD_SIZE])), perm=order)

    def keys_values(self, x: str, name: str) -> tuple[str, str]:
        """Project `x` to keys and values, split by head. The keys come transposed."""
        keys = self.split_heads(self.linear(x, f"{name}.k_proj"), (1, 2, 0))
        return keys, self.split_heads(self.linear(x, f"{name}.v_proj"))

    def attention(self, x: str, keys: str, values: str, bias: str, name: str) -> str:
        """Attention of `x` to `keys` and `values`, with `bias` added to the scores."""
        queries = self.split_heads(self.linear(x, f"{name}.q_proj", HEAD_SIZE**-0.5))
        shares = self.op("Softmax", self.op("Add", self.op("MatMul", queries, keys), bias))
        mixed = self.op("Transpose", self.op("MatMul", shares, values), perm=(1, 0, 2))
        return self.linear(self.op("Reshape", mixed, np.array([-1, self.width])), f"{name}.out_proj")

    def weighted_attention(self, x: str, frame_weights: str, name: str) -> str:
        """Attention of `x` to itself, by the kernel that never holds all pairs of frames.

        That takes no bias. So each head gets one more dimension, which holds 1 in a query and the bias in a key.
        """

        def widened(rows: Array, last: float = 0) -> Array:
            by_head = rows.reshape(self.heads, HEAD_SIZE, *rows.shape[1:])
            return np.insert(by_head, HEAD_SIZE, last, axis=1).reshape(-1, *rows.shape[1:])

        weight, bias = (self.weights[f"{name}.q_proj.{part}"] * HEAD_SIZE**-0.5 for part in ("weight", "bias"))
        queries = self.matmul(self, x, widened(weight), widened(bias, 1))
        is_extra = widened(np.zeros_like(bias), 1)
        keys = self.matmul(self, x, widened(self.weights[f"{name}.k_proj.weight"]), 0 * is_extra)
        keys = self.op("Add", keys, self.op("Mul", self.op("Unsqueeze", frame_weights, np.array([1])), is_extra))
        parts = (
            self.op("Unsqueeze", projection, np.array([0]))
            for projection in (queries, keys, self.linear(x, f"{name}.v_proj"))
        )
        mixed = self.op("MultiHeadAttention", *parts, domain=CONTRIB, num_heads=self.heads, scale=1.0)
        return self.linear(self.op("Squeeze", mixed, np.array([0])), f"{name}.out_proj")

    def feed_forward(self, x: str, layer: str) -> str:
        """A layer's feed-forward block, with its norm and its residual."""
        wide = self.op("Gelu", self.linear(self.norm(x, f"{layer}.final_layer_norm"), f"{layer}.fc1"))
        return self.op("Add", x, self.linear(wide, f"{layer}.fc2"))


def _write_encoder(net: _Layers, path: Path) -> None:
    """Write the encoder's graph.

    It encodes the `frames` of `mel`, each at its place in the 30 s window and counting exp(weight) times.
    """
    mel = net.input("mel", np.float32, 1, 80, "mel_frames")
    frames = net.input("frames", np.int64, "frames")
    positions = net.input("positions", np.int64, "frames")
    frame_weights = net.input("frame_weights", np.float32, "frames")
    x = net.convolution(net.convolution(mel, "encoder.conv1", 1), "encoder.conv2", 2)
    x = net.op("Gather", net.op("Transpose", net.op("Squeeze", x, np.array([0]))), frames)
    x = net.op("Add", x, net.op("Gather", net.weights["encoder.embed_positions.weight"], positions))
    for index in range(net.depth):
        layer = f"encoder.layers.{index}"
        normed = net.norm(x, f"{layer}.self_attn_layer_norm")
        x = net.op("Add", x, net.weighted_attention(normed, frame_weights, f"{layer}.self_attn"))
        x = net.feed_forward(x, layer)
    x = net.norm(x, "encoder.layer_norm")
    memory = [net.keys_values(x, f"decoder.layers.{index}.encoder_attn") for index in range(net.depth)]
    net.save(path, [part for pair in memory for part in pair], apart=True)


def _write_decoder(net: _Layers, path: Path) -> None:
    """Write the decoder's graph.

    It scores what follows the `wanted` of some tokens. `mask` gives each token's ancestors, cached or new.
    """
    x = net.input("embeddings", np.float32, "tokens", net.width)
    positions = net.input("positions", np.int64, "tokens")
    mask = net.input("mask", np.float32, "tokens", "all_tokens")
    wanted = net.input("wanted", np.int64, "wanted")
    frame_weights = net.input("frame_weights", np.float32, "frames")

    def key_value_inputs(name: str, index: int, length: str) -> tuple[str, str]:
        keys = net.input(f"{name}_{2 * index}", np.float32, net.heads, HEAD_SIZE, length)
        return keys, net.input(f"{name}_{2 * index + 1}", np.float32, net.heads, length, HEAD_SIZE)

    x = net.op("Add", x, net.op("Gather", net.weights["decoder.embed_positions.weight"], positions))
    cache: list[str] = []
    for index in range(net.depth):
        layer = f"decoder.layers.{index}"
        normed = net.norm(x, f"{layer}.self_attn_layer_norm")
        old_keys, old_values = key_value_inputs("cache", index, "cached_tokens")
        keys, values = net.keys_values(normed, f"{layer}.self_attn")
        keys, values = net.op("Concat", old_keys, keys, axis=2), net.op("Concat", old_values, values, axis=1)
        cache += keys, values
        if index == net.depth - 1:  # of the other tokens, only keys and values were needed
            x, normed, mask = (net.op("Gather", tensor, wanted) for tensor in (x, normed, mask))
        x = net.op("Add", x, net.attention(normed, keys, values, mask, f"{layer}.self_attn"))
        normed = net.norm(x, f"{layer}.encoder_attn_layer_norm")
        keys, values = key_value_inputs("memory", index, "frames")
        x = net.op("Add", x, net.attention(normed, keys, values, frame_weights, f"{layer}.encoder_attn"))
        x = net.feed_forward(x, layer)
    token_embeddings = net.weights["decoder.embed_tokens.weight"][:TEXT_TOKENS]
    logits = net.matmul_int8_blocks(
        net.norm(x, "decoder.layer_norm"), token_embeddings, np.zeros(TEXT_TOKENS, np.float32)
    )
    net.save(path, [net.op("LogSoftmax", logits), *cache], apart=True)
