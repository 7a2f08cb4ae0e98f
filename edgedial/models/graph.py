"""Writes ONNX graphs from numpy weights, so that preparing a model needs no torch."""

from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import helper, numpy_helper

Array = NDArray[Any]
CONTRIB = "com.microsoft"
BLOCK = 128


class Graph:
    """Operands are names of earlier results, or arrays, which become constants."""

    def __init__(self) -> None:
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[onnx.TensorProto] = []
        self._inputs: list[onnx.ValueInfoProto] = []

    def input(self, name: str, dtype: type[np.generic], *shape: int | str) -> str:
        element = helper.np_dtype_to_tensor_dtype(np.dtype(dtype))
        self._inputs.append(helper.make_tensor_value_info(name, element, shape))
        return name

    def op(self, kind: str, *operands: str | Array, **attributes: Any) -> str:
        result = f"{kind}_{len(self._nodes)}"
        self._nodes.append(helper.make_node(kind, list(map(self._name, operands)), [result], **attributes))
        return result

    def matmul_int8(self, x: str, weight: Array, bias: Array) -> str:
        """x @ weight.T + bias with one scale for all of x: the fastest kernel."""
        # Seven bits, because pairs of full 8-bit products saturate on AVX2 without VNNI.
        steps, scale = _rounded(weight, 63)
        return self.op("DynamicQuantizeMatMul", x, steps.T.astype(np.int8), scale[:, 0], "", bias, domain=CONTRIB)

    def matmul_int8_rows(self, x: str, weight: Array, bias: Array) -> str:
        """The same kernel with a scale for each row of x, so that one row's outliers don't blur the others."""
        peaks = self.op("Add", self.op("ReduceMax", self.op("Abs", x), np.array([-1])), np.array(1e-6, np.float32))
        product = self.matmul_int8(self.op("Div", x, peaks), weight, np.zeros_like(bias))
        return self.op("Add", self.op("Mul", product, peaks), bias)

    def matmul_int8_blocks(self, x: str, weight: Array, bias: Array) -> str:
        """x @ weight.T + bias with a scale for each block of x, so that an outlier spoils only its block."""
        rows, columns = weight.shape
        steps, scale = _rounded(weight.reshape(rows, -1, BLOCK), 127)
        operands = x, (steps + 128).astype(np.uint8), scale[..., 0], "", "", bias
        return self.op(
            "MatMulNBits", *operands, domain=CONTRIB, K=columns, N=rows, bits=8, block_size=BLOCK, accuracy_level=4
        )

    def save(self, path: Path, outputs: list[str]) -> None:
        results = [helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, None) for name in outputs]
        graph = helper.make_graph(self._nodes, path.stem, self._inputs, results, self._constants)
        opsets = [helper.make_opsetid("", 20), helper.make_opsetid(CONTRIB, 1)]
        onnx.save(helper.make_model(graph, ir_version=9, opset_imports=opsets), path)

    def _name(self, operand: str | Array) -> str:
        if isinstance(operand, str):
            return operand
        self._constants.append(numpy_helper.from_array(operand, f"constant_{len(self._constants)}"))
        return self._constants[-1].name


def _rounded(weight: Array, largest: int) -> tuple[Array, Array]:
    scale = np.maximum(np.abs(weight).max(axis=-1, keepdims=True), 1e-12) / largest
    return np.rint(weight / scale), scale.astype(np.float32)
