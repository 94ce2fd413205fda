"""Run by the build: declares to cffi whatever the headers in this folder declare."""

import re
from graphlib import TopologicalSorter
from pathlib import Path

from cffi import FFI

headers = {path.name: path.read_text("utf-8") for path in sorted(Path(__file__).parent.glob("*.h"))}
includes = {name: re.findall(r'#include "(.+)"', text) for name, text in headers.items()}

ffibuilder = FFI()
for name in TopologicalSorter(includes).static_order():
    ffibuilder.cdef(re.sub(r"(?m)^#.*", "", headers[name]))  # cffi has no preprocessor.
ffibuilder.set_source("engine._native", "".join(f'#include "{name}"\n' for name in headers))
