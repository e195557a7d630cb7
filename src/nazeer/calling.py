"""How Python calls a kernel: machine code checks and unpacks the arguments, and lets go of the GIL.

A search calls some forty kernels. Doing this in Python and ctypes takes longer than most of them.
"""

import ctypes
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np

_API = {
    "PyTuple_GetItem": "ptr (ptr, i64)",
    "PyLong_AsLongLong": "i64 (ptr)",
    "PyFloat_AsDouble": "double (ptr)",
    "PyObject_IsInstance": "i32 (ptr, ptr)",
    "PyObject_RichCompareBool": "i32 (ptr, ptr, i32)",
    "PyErr_Occurred": "ptr ()",
    "PyErr_SetObject": "void (ptr, ptr)",
    "PyEval_SaveThread": "ptr ()",
    "PyEval_RestoreThread": "void (ptr)",
}
_SCALARS = {int: ("i64", "PyLong_AsLongLong"), float: ("double", "PyFloat_AsDouble")}
_DATA, _DTYPE, _FLAGS = (object.__basicsize__ + 8 * field for field in (0, 5, 6))
"""Where an array keeps these, as NumPy's C interface has it. The lowest flag is "contiguous"."""
_ARRAY, _ERROR, _MESSAGE, _KINDS = range(4)
"""Places in the tuple that an entry checks against."""


def addresses() -> dict[str, Any]:
    """Of the interpreter's functions that an entry calls."""
    return {name: ctypes.cast(ctypes.pythonapi[name], ctypes.c_void_p).value for name in _API}


def bound(address: int, name: str, kinds: Sequence[Any]) -> Callable[[tuple[Any, ...]], int]:
    """The entry at an address, as a function of a tuple of arguments."""
    native = ctypes.PYFUNCTYPE(ctypes.c_int64, ctypes.py_object, ctypes.py_object)(address)
    wanted = ", ".join(k.__name__ if k in _SCALARS else f"contiguous {k}" for k in kinds)
    return partial(native, (np.ndarray, TypeError, f"{name} takes {wanted}", *kinds))


def entry(name: str, kinds: Sequence[Any]) -> str:
    """LLVM code for a function of that tuple and the arguments, which calls @kernel."""
    types = [_SCALARS[kind][0] if kind in _SCALARS else "ptr" for kind in kinds]
    declared = [f"declare {t.replace(' (', f' @{function}(')}" for function, t in _API.items()]
    passed = ", ".join(f"{each} %value{at}" for at, each in enumerate(types))
    return "\n".join([
        *declared,
        f"declare i64 @kernel({', '.join(types)})",
        f"define i64 @{name}(ptr %known, ptr %given) {{",
        _item("array", "known", _ARRAY),
        *[_argument(at, kind) for at, kind in enumerate(kinds)],
        "%raised = call ptr @PyErr_Occurred()",
        _unless("raised", "icmp ne ptr %raised, null"),
        "%thread = call ptr @PyEval_SaveThread()",
        f"%result = call i64 @kernel({passed})",
        "call void @PyEval_RestoreThread(ptr %thread)",
        "ret i64 %result",
        "refuse:",
        _item("error", "known", _ERROR),
        _item("message", "known", _MESSAGE),
        "call void @PyErr_SetObject(ptr %error, ptr %message)",
        "ret i64 0 }",
    ])  # fmt: skip


def _argument(at: int, kind: Any) -> str:
    lines = [_item(f"item{at}", "given", at), _unless(f"item{at}", f"icmp eq ptr %item{at}, null")]
    if kind in _SCALARS:
        result, function = _SCALARS[kind]
        return "\n".join([*lines, f"%value{at} = call {result} @{function}(ptr %item{at})"])
    return "\n".join([
        *lines,
        f"%is{at} = call i32 @PyObject_IsInstance(ptr %item{at}, ptr %array)",
        _unless(f"is{at}", f"icmp ne i32 %is{at}, 1"),
        _item(f"kind{at}", "known", _KINDS + at),
        _field(f"value{at}", "ptr", at, _DATA),
        _field(f"dtype{at}", "ptr", at, _DTYPE),
        _field(f"flags{at}", "i32", at, _FLAGS),
        f"%same{at} = call i32 @PyObject_RichCompareBool(ptr %dtype{at}, ptr %kind{at}, i32 2)",
        f"%contiguous{at} = and i32 %flags{at}, 1",
        f"%both{at} = add i32 %same{at}, %contiguous{at}",
        _unless(f"both{at}", f"icmp ne i32 %both{at}, 2"),
    ])  # fmt: skip


def _item(name: str, of: str, at: int) -> str:
    return f"%{name} = call ptr @PyTuple_GetItem(ptr %{of}, i64 {at})"


def _field(name: str, kind: str, at: int, offset: int) -> str:
    place = f"%{name}.at = getelementptr i8, ptr %item{at}, i64 {offset}"
    return f"{place}\n%{name} = load {kind}, ptr %{name}.at"


def _unless(name: str, bad: str) -> str:
    return f"%{name}.bad = {bad}\nbr i1 %{name}.bad, label %refuse, label %{name}.ok\n{name}.ok:"
