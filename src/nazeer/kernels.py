"""Hot loops: written in Python, compiled by Numba once, then loaded without it.

Importing Numba takes longer than a whole search command, so a kernel's machine code is kept
beside the bytecode and later processes load it through llvmlite alone. Inside a kernel an array
is a bare pointer: it can be indexed, but has no length and no bounds check. Kernels allocate
nothing and release the GIL.
"""

import sys
import threading
from collections.abc import Callable
from functools import cache, cached_property, partial
from pathlib import Path
from typing import Any, Generic, ParamSpec, TypeAlias, TypeVar, cast, get_args

import numpy as np
from numpy.typing import NDArray
from xxhash import xxh3_64_hexdigest

from nazeer import calling
from nazeer.cache import cached

U8: TypeAlias = NDArray[np.uint8]
U16: TypeAlias = NDArray[np.uint16]
U32: TypeAlias = NDArray[np.uint32]
U64: TypeAlias = NDArray[np.uint64]
I32: TypeAlias = NDArray[np.int32]
I64: TypeAlias = NDArray[np.int64]
F32: TypeAlias = NDArray[np.float32]
F64: TypeAlias = NDArray[np.float64]
Mask: TypeAlias = NDArray[np.bool_]

signed = cast(Callable[[Any], int], np.int64)
"""For kernels, where int() would leave an unsigned number unsigned."""

P = ParamSpec("P")
F = TypeVar("F", bound=Callable[..., Any])

_inlined: list[Callable[..., Any]] = []
_lock = threading.Lock()


def inline(function: F) -> F:
    """Let kernels call a function."""
    _inlined.append(function)
    return function


class Kernel(Generic[P]):
    """Decorates a function of arrays, ints and floats that returns an int."""

    def __init__(self, function: Callable[P, int]) -> None:
        self._function = function
        self._kinds = [
            kind if kind in (int, float) else np.dtype(get_args(get_args(kind)[1])[0])
            for name, kind in function.__annotations__.items()
            if name != "return"
        ]

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> int:
        return self._native(args)

    @cached_property
    def _native(self) -> Callable[[tuple[Any, ...]], int]:
        import llvmlite.binding as llvm

        name = f"{self._function.__module__}.{self._function.__name__}".replace(".", "_")
        with _lock:
            engine, machine, target = _engine()
            named = self._function.__globals__
            used = [self._function, *(f for f in _inlined if named.get(f.__name__) is f)]
            files = sorted({each.__code__.co_filename for each in used})
            source = b"".join(Path(file).read_bytes() for file in files)
            make = partial(_compile, self._function, self._kinds, name, machine)
            code = cached(name, source + target, make)
            if not engine.get_function_address(name):
                engine.add_object_file(llvm.ObjectFileRef.from_data(code))
                engine.finalize_object()
            address = engine.get_function_address(name)
        return calling.bound(address, self._function.__name__, self._kinds)


@cache
def _engine() -> tuple[Any, Any, bytes]:
    """The loader, the code generator, and all that machine code depends on but its source."""
    import llvmlite
    import llvmlite.binding as llvm

    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    cpu, features = llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten()
    machine = llvm.Target.from_default_triple().create_target_machine(
        cpu=cpu, features=features, opt=3, codemodel="jitdefault", jit=True
    )
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), machine)
    for name, address in calling.addresses().items():
        llvm.add_symbol(name, address)
    own = Path(__file__).read_bytes() + Path(calling.__file__).read_bytes()
    versions = f"{llvmlite.__version__} {sys.version} {xxh3_64_hexdigest(own)}"
    return engine, machine, f"{sys.platform} {cpu} {features} {versions}".encode()


@cache
def _announce() -> None:
    if sys.stderr and sys.stderr.isatty():
        print("Compiling for this computer. This happens only once.", file=sys.stderr)


@cache
def _register(function: Callable[..., Any]) -> None:
    import numba

    numba.extending.register_jitable(error_model="numpy", forceinline=True)(function)


def _compile(function: Callable[..., int], kinds: list[Any], name: str, machine: Any) -> bytes:
    import llvmlite.binding as llvm
    import numba

    _announce()
    if any(kind == np.bool_ for kind in kinds):
        raise TypeError(f"{name} takes a Mask, which Numba misreads through a pointer: use U8")
    for each in _inlined:
        _register(each)
    arguments = [
        numba.types.CPointer(numba.from_dtype(kind))
        if isinstance(kind, np.dtype)
        else numba.typeof(kind())
        for kind in kinds
    ]
    compiled = numba.cfunc(numba.int64(*arguments), error_model="numpy")(function)
    module = llvm.parse_assembly(compiled.inspect_llvm())
    for part in module.functions:
        if part.name == compiled.native_name:
            part.name = "kernel"
    module.link_in(llvm.parse_assembly(calling.entry(name, kinds)))
    for part in module.functions:
        if part.name != name and not part.is_declaration:
            part.linkage = llvm.Linkage.internal
    # Optimising again drops the wrapper's unreachable error path, which calls into Numba.
    builder = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(speed_level=3))
    builder.getModulePassManager().run(module, builder)
    if needed := [f.name for f in module.functions if f.name.startswith(("numba_", "NRT_"))]:
        raise TypeError(f"{name} must not raise or allocate, but it calls {needed}")
    return bytes(machine.emit_object(module))
