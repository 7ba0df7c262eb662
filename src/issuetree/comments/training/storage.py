"""A network to an ONNX file and back."""

import logging
import warnings
from copy import deepcopy
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper

from issuetree.comments import features
from issuetree.comments.model import VERSION_KEY
from issuetree.comments.training.network import Network

_LARGEST_FLOAT_TABLE = 100_000  # numbers; larger tables are stored as bytes and widened when the model is loaded


def graph_of(network: Network) -> onnx.ModelProto:
    """Exporting is slow, so one graph serves any number of `save`s."""
    example = features.padded(
        features.features(np.full(9, ord("가"), np.uint32), np.zeros(9, np.uint8), np.zeros(9, np.uint8)),
        np.array([0, 1]),
        np.array([5, 5]),
    )
    shape = {0: torch.export.Dim.DYNAMIC, 1: torch.export.Dim.DYNAMIC}
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    with warnings.catch_warnings(action="ignore"):
        program = torch.onnx.export(
            network.eval(),
            tuple(map(torch.from_numpy, example)),
            input_names=example._fields,
            output_names=["logits"],
            dynamic_shapes=(shape, shape),
            opset_version=18,
            optimize=False,  # keeps the parameters' names, for `load`
            verbose=False,
        )
    assert program
    model = program.model_proto
    graph = model.graph
    for part in (graph, *graph.node, *graph.input, *graph.output, *graph.initializer):
        part.ClearField("metadata_props")  # stack traces, with this machine's paths
    graph.ClearField("value_info")
    helper.set_model_props(model, {VERSION_KEY: str(features.VERSION)})
    return model


def save(graph: onnx.ModelProto, network: Network, path: Path) -> None:
    model, parameters = deepcopy(graph), network.state_dict()
    for table in [table for table in model.graph.initializer if table.name in parameters]:
        table.CopyFrom(numpy_helper.from_array(parameters[table.name].numpy(), table.name))
        if np.prod(table.dims) > _LARGEST_FLOAT_TABLE:
            _narrow(model.graph, table)
    onnx.save(model, path)


def _narrow(graph: onnx.GraphProto, table: TensorProto) -> None:
    name, values = table.name, numpy_helper.to_array(table)
    scale = np.maximum(np.abs(values).max(axis=0), 1e-9).astype(np.float32) / 127
    table.CopyFrom(numpy_helper.from_array(np.round(values / scale).astype(np.int8), f"{name}.bytes"))
    graph.initializer.append(numpy_helper.from_array(scale, f"{name}.scale"))
    graph.node.insert(0, helper.make_node("Mul", [f"{name}.wide", f"{name}.scale"], [name]))
    graph.node.insert(0, helper.make_node("Cast", [f"{name}.bytes"], [f"{name}.wide"], to=TensorProto.FLOAT))


def load(path: Path) -> Network:
    stored = {table.name: numpy_helper.to_array(table) for table in onnx.load(path).graph.initializer}
    network = Network()
    network.load_state_dict(
        {
            name: torch.tensor(stored[name] if name in stored else stored[f"{name}.bytes"] * stored[f"{name}.scale"])
            for name in network.state_dict()
        }
    )
    return network
