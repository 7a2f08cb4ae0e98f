"""Writes ONNX graphs from numpy weights, so that preparing a model needs no torch."""

import shutil
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import helper, numpy_helper

Array = NDArray[Any]
CONTRIB = "com.microsoft"
BLOCK = 128  # weights that share a scale
SCALES = ":scales"  # ends the name of the constant that holds a weight's scales


class Graph:
    """An ONNX graph that is built one operation at a time.

    Operands are names of earlier results, or arrays, which become constants.
    """

    def __init__(self) -> None:
        self._nodes: list[onnx.NodeProto] = []
        self._constants: dict[str, onnx.TensorProto] = {}
        self._inputs: list[onnx.ValueInfoProto] = []

    def input(self, name: str, dtype: type[np.generic], *shape: int | str) -> str:
        """Declare an input, and return its name. A string in `shape` names a size that varies."""
        element = helper.np_dtype_to_tensor_dtype(np.dtype(dtype))
        self._inputs.append(helper.make_tensor_value_info(name, element, shape))
        return name

    def op(self, kind: str, *operands: str | Array, **attributes: Any) -> str:
        """Add an ONNX operator, and return the name of its result."""
        result = f"{kind}_{len(self._nodes)}"
        self._nodes.append(helper.make_node(kind, list(map(self._operand_name, operands)), [result], **attributes))
        return result

    def matmul_int8(self, x: str, weight: Array, bias: Array) -> str:
        """Add x @ weight.T + bias, with one scale for all of x. This is the fastest kernel."""
        # Seven bits, because pairs of full 8-bit products saturate on AVX2 without VNNI.
        steps, scale = _quantized(weight, 63)
        return self.op("DynamicQuantizeMatMul", x, steps.T.astype(np.int8), scale[:, 0], "", bias, domain=CONTRIB)

    def matmul_int8_blocks(self, x: str, weight: Array, bias: Array | None, name: str = "") -> str:
        """Add x @ weight.T + bias, with a scale for each block of x, so that an outlier spoils only its block."""
        rows, columns = weight.shape
        operands = x, *self._store_blocks(weight, name), *(() if bias is None else ("", "", bias))
        return self.op(
            "MatMulNBits", *operands, domain=CONTRIB, K=columns, N=rows, bits=8, block_size=BLOCK, accuracy_level=4
        )

    def rows_int8(self, indices: str, table: Array, name: str) -> str:
        """Add table[indices], from the same constants as `matmul_int8_blocks` of that name."""
        steps, scales = (self.op("Gather", constant, indices) for constant in self._store_blocks(table, name))
        centred = self.op("Sub", self.op("Cast", steps, to=onnx.TensorProto.FLOAT), np.array(128, np.float32))
        rows = self.op("Mul", centred, self.op("Unsqueeze", scales, np.array([2])))
        return self.op("Reshape", rows, np.array([-1, table.shape[1]]))

    def constant(self, name: str, value: Array) -> str:
        """Store `value` under `name`, unless that is stored already, and return the name."""
        if name not in self._constants:
            self._constants[name] = numpy_helper.from_array(value, name)
        return name

    def _store_blocks(self, weight: Array, name: str) -> tuple[str, str]:
        """Store `weight` in 8-bit blocks, and return the names of its steps and its scales."""
        steps, scale = _quantized(weight.reshape(len(weight), -1, BLOCK), 127)
        name = name or f"constant_{len(self._constants)}"
        return self.constant(name, (steps + 128).astype(np.uint8)), self.constant(name + SCALES, scale[..., 0])

    def save(self, path: Path, outputs: list[str], apart: bool = False) -> None:
        """Write the graph to `path`.

        With `apart`, the weights get a file of their own. They are then mapped and not copied, and so load in half the
        time.
        """
        results = [helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, None) for name in outputs]
        graph = helper.make_graph(self._nodes, path.stem, self._inputs, results, list(self._constants.values()))
        opsets = [helper.make_opsetid("", 20), helper.make_opsetid(CONTRIB, 1)]
        weights = path.with_suffix(".weights")
        model = helper.make_model(graph, ir_version=9, opset_imports=opsets)
        onnx.save(model, path, save_as_external_data=apart, location=weights.name)
        if apart:
            shutil.copymode(path, weights)  # onnx makes it private, and the service is another user

    def _operand_name(self, operand: str | Array) -> str:
        return operand if isinstance(operand, str) else self.constant(f"constant_{len(self._constants)}", operand)


def stored_weights(path: Path) -> dict[str, Array]:
    """Read the constants of a graph that were given names, as floats again."""
    arrays = {tensor.name: numpy_helper.to_array(tensor) for tensor in onnx.load(path).graph.initializer}
    return {
        name: ((value - np.float32(128)) * arrays[name + SCALES][..., None]).reshape(len(value), -1)
        if name + SCALES in arrays
        else value
        for name, value in arrays.items()
        if not name.startswith("constant_") and not name.endswith(SCALES)
    }


def _quantized(weight: Array, largest: int) -> tuple[Array, Array]:
    """Round each row to whole steps from -`largest` to `largest`. Return the steps, and each row's scale."""
    scale = np.maximum(np.abs(weight).max(axis=-1, keepdims=True), 1e-12) / largest
    return np.rint(weight / scale), scale.astype(np.float32)
