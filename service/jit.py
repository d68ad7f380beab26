"""The numba decorators that compile every kernel."""

import zlib
from functools import cache
from pathlib import Path
from typing import Any

from llvmlite import binding
from numba import njit

# A row is a few SIMD vectors long, so unrolling its loop only adds a prologue: a third slower.
binding.set_option("perceptron", "-unroll-runtime=false")

# No kernel allocates, so reference counting, an atomic operation per array per call, is off.
_OPTIONS = {"nogil": True, "_nrt": False, "error_model": "numpy"}
# These three are callable only from other kernels.
jit_inline = njit(forceinline=True, no_cpython_wrapper=True, **_OPTIONS)
jit_reassociate = njit(no_cpython_wrapper=True, fastmath={"reassoc"}, **_OPTIONS)
jit_internal = njit(no_cpython_wrapper=True, **_OPTIONS)


@cache
def _hash_sources(directory: Path) -> int:
    """A checksum of the directory's modules and of every module that their kernels may call."""
    root = Path(__file__).parent
    shared = [Path(__file__), *root.glob("features/*.py"), *root.glob("learning/**/*.py")]
    sources = sorted({*directory.glob("*.py"), *shared})
    return zlib.crc32(b"".join(source.read_bytes() for source in sources))


def compile_kernel(function: Any) -> Any:
    """Callable from Python, and cached on disk under a name that changes with its sources.

    numba itself checks only the function's own file, and would run stale code after an upgrade.
    """
    function.__qualname__ += f"_{_hash_sources(Path(function.__code__.co_filename).parent):08x}"
    return njit(function, cache=True, **_OPTIONS)
