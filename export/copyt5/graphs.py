"""CopyT5's weights as two graphs: the encoder, and one cached step of the decoder."""

from pathlib import Path

import numpy as np
import torch
from transformers.models.t5.modeling_t5 import T5Attention

from edgedial.models.bundle import DECODER, ENCODER
from edgedial.models.graph import Array, Graph
from edgedial.understanding.copyt5.pieces import MAX_INPUT, MAX_OUTPUT
from export.copyt5.model import CopyT5

HEAD_SIZE = 64


def write_graphs(model: CopyT5, folder: Path, int8: bool = True) -> None:
    weights = {name: value.numpy() for name, value in model.state_dict().items()}
    _encoder(_Layers(weights, int8), model.t5.config.num_layers, model.t5.config.num_decoder_layers, folder / ENCODER)
    _decoder(_Layers(weights, int8), model.t5.config.num_decoder_layers, folder / DECODER)


class _Layers(Graph):
    """The parts of T5, by the names of their weights. The graph keeps those names, for training to start from."""

    def __init__(self, weights: dict[str, Array], int8: bool) -> None:
        super().__init__()
        self.weights, self._int8 = weights, int8
        self.width = weights["t5.shared.weight"].shape[1]
        self.heads = self.width // HEAD_SIZE

    def weight(self, name: str) -> str:
        return self.constant(name, self.weights[name])

    def linear(self, x: str, name: str) -> str:
        weight = self.weights[f"{name}.weight"]
        if self._int8 and len(weight) > 1:
            product = self.matmul_int8_blocks(x, weight, None, f"{name}.weight")
        else:
            product = self.op("MatMul", x, self.op("Transpose", self.weight(f"{name}.weight")))
        return self.op("Add", product, self.weight(f"{name}.bias")) if f"{name}.bias" in self.weights else product

    def embedded(self, tokens: str) -> str:
        if self._int8:
            return self.rows_int8(tokens, self.weights["t5.shared.weight"], "t5.shared.weight")
        return self.op("Gather", self.weight("t5.shared.weight"), tokens)

    def norm(self, x: str, name: str) -> str:
        return self.op("SimplifiedLayerNormalization", x, self.weight(f"{name}.weight"), epsilon=1e-6, axis=-1)

    def split_heads(self, x: str, shape: tuple[int, ...], order: tuple[int, ...]) -> str:
        return self.op("Transpose", self.op("Reshape", x, np.array([*shape, self.heads, HEAD_SIZE])), perm=order)

    def keys_values(self, x: str, name: str) -> tuple[str, str]:
        keys, values = self.linear(x, f"{name}.k"), self.linear(x, f"{name}.v")
        return self.split_heads(keys, (-1,), (1, 2, 0)), self.split_heads(values, (-1,), (1, 0, 2))

    def attention(self, x: str, keys: str, values: str, bias: str | None, name: str) -> str:
        """All rows of `x` attend to the same keys."""
        scores = self.op("MatMul", self.split_heads(self.linear(x, f"{name}.q"), (-1,), (1, 0, 2)), keys)
        shares = self.op("Softmax", self.op("Add", scores, bias) if bias else scores)
        mixed = self.op("Transpose", self.op("MatMul", shares, values), perm=(1, 0, 2))
        return self.linear(self.op("Reshape", mixed, np.array([-1, self.width])), f"{name}.o")

    def feed_forward(self, x: str, layer: str) -> str:
        wide = self.op("Relu", self.linear(self.norm(x, f"{layer}.layer_norm"), f"{layer}.DenseReluDense.wi"))
        return self.op("Add", x, self.linear(wide, f"{layer}.DenseReluDense.wo"))

    def position_bias(self, stack: str, offsets: Array, chosen: str) -> str:
        """For each head, the bias of the `chosen` among `offsets`, which count from a query to a key."""
        buckets = T5Attention._relative_position_bucket(torch.tensor(offsets), stack == "encoder").numpy()
        table = self.weight(f"t5.{stack}.block.0.layer.0.SelfAttention.relative_attention_bias.weight")
        return self.op("Gather", self.op("Transpose", self.op("Gather", table, buckets)), chosen, axis=1)


def _encoder(net: _Layers, depth: int, decoder_depth: int, path: Path) -> None:
    tokens, positions = (net.input(name, np.int64, "source") for name in ("tokens", "positions"))
    offsets = net.op(
        "Sub", net.op("Add", positions, np.array(MAX_INPUT)), net.op("Unsqueeze", positions, np.array([1]))
    )
    x, bias = net.embedded(tokens), net.position_bias("encoder", np.arange(-MAX_INPUT, MAX_INPUT), offsets)
    for index in range(depth):
        layer = f"t5.encoder.block.{index}.layer"
        normed, name = net.norm(x, f"{layer}.0.layer_norm"), f"{layer}.0.SelfAttention"
        x = net.op("Add", x, net.attention(normed, *net.keys_values(normed, name), bias, name))
        x = net.feed_forward(x, f"{layer}.1")
    h = net.norm(x, "t5.encoder.final_layer_norm")
    memory = [net.keys_values(h, f"t5.decoder.block.{index}.layer.1.EncDecAttention") for index in range(decoder_depth)]
    net.save(path, [*(part for pair in memory for part in pair), net.linear(h, "copy_keys"), h])


def _decoder(net: _Layers, depth: int, path: Path) -> None:
    """Each row is one hypothesis, with its own cache."""
    tokens, distances = net.input("tokens", np.int64, "rows"), net.input("distances", np.int64, "length")
    x = net.embedded(tokens)
    bias = net.op("Unsqueeze", net.position_bias("decoder", -np.arange(MAX_OUTPUT + 1), distances), np.array([1]))
    as_row, as_column = np.array([-1, net.heads, 1, HEAD_SIZE]), np.array([-1, net.heads, HEAD_SIZE, 1])
    cache: list[str] = []
    for index in range(depth):
        layer = f"t5.decoder.block.{index}.layer"
        normed, name = net.norm(x, f"{layer}.0.layer_norm"), f"{layer}.0.SelfAttention"
        old_keys = net.input(f"cache_{2 * index}", np.float32, "rows", net.heads, HEAD_SIZE, "cached")
        old_values = net.input(f"cache_{2 * index + 1}", np.float32, "rows", net.heads, "cached", HEAD_SIZE)
        keys = net.op("Concat", old_keys, net.op("Reshape", net.linear(normed, f"{name}.k"), as_column), axis=3)
        values = net.op("Concat", old_values, net.op("Reshape", net.linear(normed, f"{name}.v"), as_row), axis=2)
        cache += keys, values
        scores = net.op("MatMul", net.op("Reshape", net.linear(normed, f"{name}.q"), as_row), keys)
        mixed = net.op("MatMul", net.op("Softmax", net.op("Add", scores, bias)), values)
        x = net.op("Add", x, net.linear(net.op("Reshape", mixed, np.array([-1, net.width])), f"{name}.o"))
        keys = net.input(f"memory_{2 * index}", np.float32, net.heads, HEAD_SIZE, "source")
        values = net.input(f"memory_{2 * index + 1}", np.float32, net.heads, "source", HEAD_SIZE)
        normed = net.norm(x, f"{layer}.1.layer_norm")
        x = net.op("Add", x, net.attention(normed, keys, values, None, f"{layer}.1.EncDecAttention"))
        x = net.feed_forward(x, f"{layer}.2")
    s = net.norm(x, "t5.decoder.final_layer_norm")
    copy_keys = net.input(f"memory_{2 * depth}", np.float32, "source", len(net.weights["copy_keys.weight"]))
    h = net.input(f"memory_{2 * depth + 1}", np.float32, "source", net.width)
    joint = net.op("Gelu", net.op("Add", copy_keys, net.op("Unsqueeze", net.linear(s, "copy_query"), np.array([1]))))
    attention = net.op("Softmax", net.op("Squeeze", net.linear(joint, "copy_score"), np.array([2])))
    context = net.op("MatMul", attention, h)
    scaled = net.op("Mul", net.op("Add", s, net.linear(context, "context")), np.array(net.width**-0.5, np.float32))
    gate = net.linear(net.op("Concat", context, s, axis=1), "gate")
    net.save(
        path,
        [net.op("Softmax", net.linear(scaled, "t5.shared")), attention, gate, net.linear(s, "earlier_gate"), *cache],
    )
