"""Hot loops, written in Python and compiled by Numba on first use.

Loading Numba takes half a second, so a process starts by calling the machine code that an earlier
one saved. Such a call costs ten microseconds more than Numba's, so a busy process changes over.
"""

import inspect
import itertools
import shutil
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache, cached_property
from pathlib import Path
from typing import Annotated, Any, Generic, ParamSpec, TypeAlias, TypeVar, cast, get_args

import numpy as np
from numpy.typing import NDArray

from nazeer import machine_code
from nazeer.cache import entry_folder
from nazeer.machine_code import ArrayType, Linked, Signature, UnsuitedError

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

_CALLS_WITHOUT_NUMBA = 30_000
"""By then, the slower calls have cost about as much as loading Numba does."""

_calls = itertools.count()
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
        self._call: Callable[..., T] = self._call_saved
        _kernels.append(self)

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> T:
        return self._call(*args, **kwargs)

    def _call_saved(self, *args: Any, **kwargs: Any) -> T:
        is_early = "numba" not in sys.modules and next(_calls) < _CALLS_WITHOUT_NUMBA
        if is_early and not kwargs and self.linked:
            with suppress(UnsuitedError):
                return cast(T, self.linked(*args))
        self._call = self.compiled
        return self._call(*args, **kwargs)

    @cached_property
    def linked(self) -> Linked | None:
        """The saved machine code, if there is any."""
        with _lock:
            code = self._saved and machine_code.read(self._saved)
            return Linked(code, _signature(self._function)) if code else None

    @cached_property
    def compiled(self) -> Callable[P, T]:
        with _lock:
            folder = _cache_folder(self._function)
            try:
                compiled = _compile(self._function, folder)
            except Exception:
                # Numba raises almost anything on a damaged cache. A real error is raised again.
                if folder:
                    shutil.rmtree(folder, ignore_errors=True)
                compiled = _compile(self._function, None)
            if self._saved and machine_code.read(self._saved) is None:
                machine_code.save(self._saved, compiled, _signature(self._function))
            return compiled

    @cached_property
    def _saved(self) -> Path | None:
        if not (target := machine_code.target()):
            return None
        sources = [_source(file) for file in (*_files(self._function), machine_code.__file__)]
        folder = entry_folder(self._function.__module__, b"".join([*sources, target.encode()]))
        return folder and folder / f"{self._function.__qualname__}.o"


def load_kernels() -> None:
    """Compile every kernel imported so far, if need be, so that workers do not each do that."""
    for kernel in _kernels:
        _ = kernel.linked or kernel.compiled


def _files(function: Callable[..., Any]) -> list[str]:
    """Those of the function and of the helpers that it may call."""
    helpers = [each for each in _helpers if function.__globals__.get(each.__name__) is each]
    return sorted({__file__, *map(inspect.getfile, [function, *helpers])})


@cache
def _source(file: str) -> bytes:
    return Path(file).read_bytes()


def _cache_folder(function: Callable[..., Any]) -> Path | None:
    """Named by all that Numba's own cache overlooks: helpers in other files, and bounds checks."""
    import numba

    files = _files(function)
    recipe = repr((files, [*map(_source, files)], np.__version__, bool(numba.config.BOUNDSCHECK)))
    folder = entry_folder(function.__module__, recipe.encode())
    if not folder or not any(folder.iterdir()):
        _announce()
    return folder


def _compile(function: Callable[P, T], folder: Path | None) -> Callable[P, T]:
    import numba

    for helper in _helpers:
        _register(helper)
    signature = tuple(map(_numba_type, _signature(function).parameters))
    njit = numba.njit([signature], cache=bool(folder), nogil=True, error_model="numpy")
    # The setting is restored, since the program that imports Nazeer may use Numba too.
    previous, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder or "")
    try:
        return cast(Callable[P, T], njit(function))
    finally:
        numba.config.CACHE_DIR = previous


def _signature(function: Callable[..., Any]) -> Signature:
    annotations = dict(function.__annotations__)
    returns = annotations.pop("return")
    return Signature(list(map(_parameter_type, annotations.values())), returns)


def _parameter_type(annotation: Any) -> ArrayType | type:
    if annotation in (int, float):
        return cast(type, annotation)
    marks = getattr(annotation, "__metadata__", ())
    array = get_args(annotation)[0] if marks else annotation
    dtype = np.dtype(get_args(get_args(array)[1])[0])
    return ArrayType(dtype, 2 if "two-dimensional" in marks else 1, "writable" in marks)


def _numba_type(kind: ArrayType | type) -> Any:
    import numba

    if not isinstance(kind, ArrayType):
        return numba.typeof(kind())
    element = numba.from_dtype(kind.dtype)
    return numba.types.Array(element, kind.dimensions, "C", readonly=not kind.writable)


@cache
def _register(helper: Callable[..., Any]) -> None:
    from numba.extending import register_jitable

    register_jitable(error_model="numpy", forceinline=True)(helper)


@cache
def _announce() -> None:
    if sys.stderr and sys.stderr.isatty():
        print("Compiling for this computer. This happens only once.", file=sys.stderr)
