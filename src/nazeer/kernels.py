"""Hot loops, written in Python and compiled by Numba on first use.

Importing Numba takes most of a second, so nothing here imports it until a kernel is needed.
"""

import inspect
import shutil
import sys
import threading
from collections.abc import Callable
from functools import cache, cached_property
from pathlib import Path
from typing import Annotated, Any, Generic, ParamSpec, TypeAlias, TypeVar, cast, get_args

import numpy as np
from numpy.typing import NDArray

from nazeer.cache import entry_folder
from nazeer.startup import loading_kernel

I8: TypeAlias = NDArray[np.int8]
U8: TypeAlias = NDArray[np.uint8]
U16: TypeAlias = NDArray[np.uint16]
U32: TypeAlias = NDArray[np.uint32]
U64: TypeAlias = NDArray[np.uint64]
I32: TypeAlias = NDArray[np.int32]
I64: TypeAlias = NDArray[np.int64]
F32: TypeAlias = NDArray[np.float32]
F64: TypeAlias = NDArray[np.float64]
Mask: TypeAlias = NDArray[np.bool_]

P = ParamSpec("P")
T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])

Out: TypeAlias = Annotated[T, "writable"]
"""An array that a kernel writes to. Its other arrays are read-only."""
Matrix: TypeAlias = Annotated[T, "two-dimensional"]
"""An array of two dimensions. A kernel's other arrays have one."""

signed = cast(Callable[[Any], int], np.int64)
"""For kernels, where int() would leave an unsigned number unsigned."""

_kernels: list["Kernel[..., Any]"] = []
_helpers: list[Callable[..., Any]] = []
_lock = threading.Lock()


def inline(function: F) -> F:
    """Let kernels call a function. It stays an ordinary function for other callers."""
    _helpers.append(function)
    return function


class Kernel(Generic[P, T]):
    """Decorates a function of contiguous arrays, ints and floats, which then runs without the GIL.

    It is compiled once, for the annotated types. Indexes are checked only under
    NUMBA_BOUNDSCHECK=1. Callers allocate the arrays, because allocation is slow to compile.
    """

    def __init__(self, function: Callable[P, T]) -> None:
        self._function = function
        _kernels.append(self)

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> T:
        return self.compiled(*args, **kwargs)

    @cached_property
    def compiled(self) -> Callable[P, T]:
        with _lock, loading_kernel():
            folder = _cache_folder(self._function)
            try:
                return _compile(self._function, folder)
            except Exception:
                # Numba raises almost anything on a damaged cache. A real error is raised again.
                if folder:
                    shutil.rmtree(folder, ignore_errors=True)
                return _compile(self._function, None)


def load_kernels() -> None:
    """Compile or load every kernel imported so far, so that workers do not each compile them."""
    for kernel in _kernels:
        _ = kernel.compiled


def _cache_folder(function: Callable[..., Any]) -> Path | None:
    """Named by all that Numba's own cache overlooks: helpers in other files, and bounds checks."""
    import numba

    helpers = [each for each in _helpers if function.__globals__.get(each.__name__) is each]
    files = sorted({__file__, *map(inspect.getfile, [function, *helpers])})
    sources = [Path(file).read_bytes() for file in files]
    recipe = repr((files, sources, np.__version__, bool(numba.config.BOUNDSCHECK)))
    folder = entry_folder(function.__module__, recipe.encode())
    if not folder or not any(folder.iterdir()):
        _announce()
    return folder


def _compile(function: Callable[P, T], folder: Path | None) -> Callable[P, T]:
    import numba

    for helper in _helpers:
        _register(helper)
    parameters = inspect.signature(function).parameters.values()
    signature = tuple(_numba_type(each.annotation) for each in parameters)
    njit = numba.njit([signature], cache=bool(folder), nogil=True, error_model="numpy")
    # The setting is restored, since the program that imports Nazeer may use Numba too.
    previous, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder or "")
    try:
        return cast(Callable[P, T], njit(function))
    finally:
        numba.config.CACHE_DIR = previous


def _numba_type(annotation: Any) -> Any:
    import numba

    if annotation in (int, float):
        return numba.typeof(annotation())
    marks = getattr(annotation, "__metadata__", ())
    array = get_args(annotation)[0] if marks else annotation
    element = numba.from_dtype(np.dtype(get_args(get_args(array)[1])[0]))
    dimensions = 2 if "two-dimensional" in marks else 1
    return numba.types.Array(element, dimensions, "C", readonly="writable" not in marks)


@cache
def _register(helper: Callable[..., Any]) -> None:
    from numba.extending import register_jitable

    register_jitable(error_model="numpy", forceinline=True)(helper)


@cache
def _announce() -> None:
    if sys.stderr and sys.stderr.isatty():
        print("Compiling for this computer. This happens only once.", file=sys.stderr)
