"""A frame's data flows one way: each folder of src includes only the folders before it."""
import re
import sys
from pathlib import Path

LAYERS = ("support simd io page resource pipeline sampling geometry raster execution "
          "inspect golden model window cli").split()
SOURCE = Path(__file__).resolve().parent.parent / "src"

files = sorted(SOURCE.glob("*/**/*.[ch]pp"))
faults = [] if files else [f"{SOURCE} holds no sources"]
for file in files:
    own = file.relative_to(SOURCE).parts[0]
    for included in re.findall(r'^#include "(\w+)/', file.read_text(encoding="utf-8"), re.M):
        if included in LAYERS[LAYERS.index(own) + 1:]:
            faults.append(f"{file.relative_to(SOURCE)} includes from {included}, a later layer")
sys.exit("\n".join(faults) or 0)
