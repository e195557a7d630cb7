"""Saves what Numba compiles as an object file, which a later process can call without Numba.

Importing Numba and preparing it takes half a second, even when all is cached. Linking an object
file takes llvmlite, Numba's back end, a fraction of a millisecond.
"""

import ctypes
import math
import os
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, get_args

import numpy as np
from xxhash import xxh3_64_digest

_ENTRY = "kernel"
_CHECKSUM_BYTES = 8
_OLDEST_LLVM = (20,)
"""That of Numba 0.62. Before it, llvmlite lacks the passes that are used here."""
_NUMBERS: dict[type, Any] = {int: ctypes.c_int64, float: ctypes.c_double}
_NEVER_FREES = """
declare void @llvm.trap()
define void @NRT_MemInfo_call_dtor(ptr %array) {
  call void @llvm.trap()
  unreachable
}
"""
"""Numba's code can free an array that Numba allocated. A saved kernel has allocated none."""


class ArrayType(NamedTuple):
    """Of a C-contiguous array."""

    dtype: np.dtype[Any]
    dimensions: int
    writable: bool


class Signature(NamedTuple):
    parameters: Sequence[ArrayType | type]
    """Each is an array, int or float."""
    returns: Any
    """None, int, float, or a tuple of one of those."""

    @property
    def results(self) -> tuple[type, ...]:
        return get_args(self.returns) or ((self.returns,) if self.returns else ())


class UnsuitedError(Exception):
    """The arguments are not exactly of the signature's types, so Numba must judge them."""


def target() -> str | None:
    """All that saved code depends on beside its source, or None if it is not to be used.

    A failure to link ends the process, so this is done only on the system where it is tested.
    Numba's own settings, such as bounds checks, need Numba.
    """
    if sys.platform != "linux" or any(name.startswith("NUMBA_") for name in os.environ):
        return None
    import llvmlite.binding as llvm

    return repr(_host()) if llvm.llvm_version_info >= _OLDEST_LLVM else None


def save(path: Path, compiled: Callable[..., Any], signature: Signature) -> None:
    """The file has no code if the function needs Numba at run time, to allocate or to raise."""
    code = b""
    results = set(signature.results)
    if len(results) <= 1 and results <= set(_NUMBERS):
        code = _object_code(_c_function(compiled, signature))
    with suppress(OSError):
        path.write_bytes(xxh3_64_digest(code) + code)


def read(path: Path) -> bytes | None:
    """The code that was saved, or None if it is missing or damaged."""
    with suppress(OSError):
        saved = path.read_bytes()
        if xxh3_64_digest(code := saved[_CHECKSUM_BYTES:]) == saved[:_CHECKSUM_BYTES]:
            return code
    return None


class Linked:
    """Saved code, as a function that checks its arguments and runs without the GIL."""

    def __init__(self, code: bytes, signature: Signature) -> None:
        import llvmlite.binding as llvm

        self._engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), _machine())
        self._engine.add_object_file(llvm.ObjectFileRef.from_data(code))
        self._engine.finalize_object()
        types = [ctypes.c_void_p]
        for each in signature.parameters:
            if isinstance(each, ArrayType):
                types += [ctypes.c_void_p, *[_NUMBERS[int]] * each.dimensions]
            else:
                types.append(_NUMBERS[each])
        self._function = ctypes.CFUNCTYPE(None, *types)(self._engine.get_function_address(_ENTRY))
        self._parameters, results = signature.parameters, signature.results
        self._results = _NUMBERS[results[0] if results else int] * len(results)
        self._returns_tuple = bool(get_args(signature.returns))

    def __call__(self, *arguments: Any) -> Any:
        if len(arguments) != len(self._parameters):
            raise UnsuitedError
        flat: list[Any] = []
        for given, wanted in zip(arguments, self._parameters, strict=True):
            if isinstance(wanted, ArrayType):
                if not _is_of_type(given, wanted):
                    raise UnsuitedError
                flat += given.ctypes.data, *given.shape
            elif isinstance(given, int | np.integer) or (
                wanted is float and isinstance(given, float | np.floating)
            ):
                flat.append(wanted(given))
            else:
                raise UnsuitedError
        results = self._results()
        self._function(results, *flat)
        return tuple(results) if self._returns_tuple else next(iter(results), None)


def _is_of_type(array: Any, wanted: ArrayType) -> bool:
    if not isinstance(array, np.ndarray):
        return False
    flags = array.flags
    return (
        array.dtype == wanted.dtype
        and array.ndim == wanted.dimensions
        and flags.c_contiguous
        and flags.aligned
        and (flags.writeable or not wanted.writable)
    )


def _c_function(compiled: Callable[..., Any], signature: Signature) -> Any:
    """A Numba cfunc that calls it. Its parameters are a pointer for the results, and then the
    function's own, with each array as a pointer and its lengths.
    """
    import numba

    def number(kind: type) -> Any:
        return numba.typeof(kind())

    results = signature.results
    types = {"results": numba.types.CPointer(number(results[0] if results else int))}
    arguments = []
    for at, each in enumerate(signature.parameters):
        name = f"argument{at}"
        if isinstance(each, ArrayType):
            lengths = [f"{name}_length{axis}" for axis in range(each.dimensions)]
            types[name] = numba.types.CPointer(numba.from_dtype(each.dtype))
            types |= dict.fromkeys(lengths, number(int))
            arguments.append(f"carray({name}, ({', '.join(lengths)},))")
        else:
            types[name] = number(each)
            arguments.append(name)
    places = "".join(f"results[{at}], " for at in range(len(results)))
    assignment = f"{places if get_args(signature.returns) else 'results[0]'} = " if results else ""
    # A cfunc takes a fixed list of parameters, so its source has to be written out.
    source = f"def {_ENTRY}({', '.join(types)}): {assignment}compiled({', '.join(arguments)})"
    names: dict[str, Any] = {"compiled": compiled, "carray": numba.carray}
    exec(source, names)
    return numba.cfunc(numba.void(*types.values()), error_model="numpy")(names[_ENTRY])


def _object_code(c_function: Any) -> bytes:
    import llvmlite.binding as llvm

    module = llvm.parse_assembly(c_function.inspect_llvm())
    module.link_in(llvm.parse_assembly(_NEVER_FREES))
    module.get_function(c_function.native_name).name = _ENTRY
    for each in (*module.functions, *module.global_variables):
        if not each.is_declaration and each.name != _ENTRY:
            each.linkage = "internal"
    # If the function cannot raise, these passes drop the wrapper's code for reporting errors.
    machine, passes = _machine(), llvm.create_new_module_pass_manager()
    passes.add_ipsccp_pass()
    passes.add_simplify_cfg_pass()
    passes.add_global_dead_code_eliminate_pass()
    passes.run(module, llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options()))
    needed = [each for each in (*module.functions, *module.global_variables) if each.is_declaration]
    if not all(_is_in_every_process(each.name) for each in needed):
        return b""
    code: bytes = machine.emit_object(module)
    return code


def _is_in_every_process(symbol: str) -> bool:
    """LLVM's own functions are, and those of C's maths library, such as sqrt and sqrtf."""
    is_maths = hasattr(math, symbol.removesuffix("f")) and hasattr(ctypes.CDLL(None), symbol)
    return symbol.startswith("llvm.") or is_maths


def _machine() -> Any:
    """A new one each time, since an engine takes ownership of its machine."""
    import llvmlite.binding as llvm

    _, triple, cpu, features = _host()
    return llvm.Target.from_triple(triple).create_target_machine(
        cpu, features, opt=3, reloc="static", codemodel="jitdefault", jit=True
    )


@cache
def _host() -> tuple[str, str, str, str]:
    import llvmlite
    import llvmlite.binding as llvm

    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    try:
        features = llvm.get_host_cpu_features().flatten()
    except RuntimeError:
        features = ""
    return llvmlite.__version__, llvm.get_process_triple(), llvm.get_host_cpu_name(), features
