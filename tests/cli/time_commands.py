#!/usr/bin/env python3
"""Times the whole of `quadrille render`, which is what a user waits for. It needs NumPy.

Usage: time_commands.py [QUADRILLE [MODEL...]]
"""

import json
import pathlib
import statistics
import struct
import subprocess
import sys
import tempfile
import time

import numpy as np

BUNNY = pathlib.Path("/usr/share/glmark2/models/bunny.obj")
RUNS = 9


def write_torus(path, with_normals):
    """A rippled torus of 1000 x 1000 quads."""
    n = 1000
    u, v = np.meshgrid(*[np.linspace(0, 2 * np.pi, n + 1)] * 2, indexing="ij")
    normals = np.stack([np.cos(u) * np.cos(v), np.sin(u) * np.cos(v), np.sin(v)], axis=-1)
    ring = np.stack([np.cos(u), np.sin(u), 0 * u], axis=-1)
    positions = ring + normals * (0.4 + 0.01 * np.sin(40 * u) * np.sin(20 * v))[..., None]
    corners = (np.arange(n)[:, None] * (n + 1) + np.arange(n)).reshape(-1, 1)
    indices = corners + [0, n + 1, n + 2, 0, n + 2, 1]

    arrays = [(indices.astype("<u4").reshape(-1), "SCALAR", 5125)]
    attributes = {"POSITION": positions} | ({"NORMAL": normals} if with_normals else {})
    arrays += [(values.astype("<f4").reshape(-1, 3), "VEC3", 5126) for values in attributes.values()]
    primitive = {"indices": 0, "attributes": {name: i + 1 for i, name in enumerate(attributes)}}
    gltf = {"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": [primitive]}], "accessors": [], "bufferViews": []}
    binary = b""
    for i, (array, kind, component) in enumerate(arrays):
        gltf["accessors"].append(
            {"bufferView": i, "type": kind, "componentType": component, "count": len(array)})
        gltf["bufferViews"].append({"buffer": 0, "byteOffset": len(binary), "byteLength": array.nbytes})
        binary += array.tobytes()
    text = json.dumps(gltf | {"buffers": [{"byteLength": len(binary)}]}).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text
    chunks += struct.pack("<I4s", len(binary), b"BIN\0") + binary
    path.write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks)
    return path


def main(quadrille="build/native/bin/quadrille", *models):
    with tempfile.TemporaryDirectory() as name:
        folder = pathlib.Path(name)
        for model in models or [BUNNY, write_torus(folder / "torus.glb", True),
                                write_torus(folder / "torus-without-normals.glb", False)]:
            times = []
            for _ in range(RUNS):
                start = time.perf_counter()
                result = subprocess.run([quadrille, "render", model, "-o", folder / "picture.png"],
                                        stdout=subprocess.PIPE, text=True, check=True)
                times.append(1000 * (time.perf_counter() - start))
            print(f"{result.stdout}In all: {statistics.median(times):.0f} ms, the median of {RUNS}\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
