"""Processor intrinsics for the kernels: vectors of eight doubles, FMA and prefetch.

LLVM lowers each to the widest instructions the machine has. Its own vectorizer leaves a row's
tail to scalar code, and at 20 features that tail is the entire row.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

LANE_COUNT = 8

_DOUBLE, _INT, _LONG = ir.DoubleType(), ir.IntType(32), ir.IntType(64)
_VECTOR = ir.VectorType(_DOUBLE, LANE_COUNT)


class _Lanes(types.Type):
    def __init__(self) -> None:
        super().__init__("Lanes")


@register_model(_Lanes)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, lanes_type: Any) -> None:
        super().__init__(manager, lanes_type, _VECTOR)


_LANES = _Lanes()


def _call_llvm(builder: Any, name: str, result: Any, *args: Any, **flags: Any) -> Any:
    function = cgutils.get_or_insert_function(
        builder.module, ir.FunctionType(result, [arg.type for arg in args]), name
    )
    return builder.call(function, args, **flags)


def _get_address(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    """The address of `matrix[row, column]`, which are an intrinsic's first three arguments."""
    matrix = context.make_array(signature.args[0])(context, builder, args[0])
    return builder.bitcast(
        cgutils.get_item_pointer(context, builder, signature.args[0], matrix, args[1:3]),
        _VECTOR.as_pointer(),
    )


def _build_broadcast(builder: Any, value: Any) -> Any:
    vector = ir.VectorType(value.type, LANE_COUNT)(ir.Undefined)
    return builder.shuffle_vector(
        builder.insert_element(vector, value, _INT(0)),
        vector,
        ir.VectorType(_INT, LANE_COUNT)(None),
    )


@intrinsic
def load_lanes(_: Any, matrix: Any, row: Any, column: Any) -> Any:
    def emit_code(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(_get_address(context, builder, signature, args), align=8)

    return _LANES(matrix, types.intp, types.intp), emit_code


@intrinsic
def load_tail(_: Any, matrix: Any, row: Any, column: Any, count: Any) -> Any:
    """The first `count` lanes, then zeros. Memory past them is not touched."""

    def emit_code(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        lanes = ir.VectorType(_LONG, LANE_COUNT)(list(range(LANE_COUNT)))
        mask = builder.icmp_signed("<", lanes, _build_broadcast(builder, args[3]))
        address = _get_address(context, builder, signature, args)
        return _call_llvm(
            builder, "llvm.masked.load.v8f64.p0", _VECTOR, address, _INT(8), mask, _VECTOR(None)
        )

    return _LANES(matrix, types.intp, types.intp, types.int64), emit_code


@intrinsic
def store_lanes(_: Any, matrix: Any, row: Any, column: Any, lanes: Any) -> Any:
    def emit_code(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store(args[3], _get_address(context, builder, signature, args), align=8)

    return types.void(matrix, types.intp, types.intp, _LANES), emit_code


@intrinsic
def prefetch_element(_: Any, matrix: Any, row: Any, column: Any) -> Any:
    def emit_code(context: Any, builder: Any, signature: Any, args: Any) -> None:
        _call_llvm(
            builder,
            "llvm.prefetch.p0",
            ir.VoidType(),
            _get_address(context, builder, signature, args),
            _INT(0),
            _INT(3),
            _INT(1),
        )

    return types.void(matrix, types.intp, types.intp), emit_code


@intrinsic
def fill_lanes(_: Any, value: Any) -> Any:
    return _LANES(types.float64), lambda _, builder, __, args: _build_broadcast(builder, args[0])


@intrinsic
def add_product(_: Any, total: Any, left: Any, right: Any) -> Any:
    """`total + left * right`, rounded twice as in a plain loop: the same bits everywhere."""

    def emit_code(_: Any, builder: Any, __: Any, args: Any) -> Any:
        return builder.fadd(args[0], builder.fmul(args[1], args[2]))

    return _LANES(_LANES, _LANES, _LANES), emit_code


@intrinsic
def sum_lanes(_: Any, first: Any, second: Any) -> Any:
    """The sum of both vectors' lanes, in whichever order is fastest."""

    def emit_code(_: Any, builder: Any, __: Any, args: Any) -> Any:
        name = "llvm.vector.reduce.fadd.v8f64"
        return _call_llvm(
            builder, name, _DOUBLE, _DOUBLE(-0.0), builder.fadd(*args), fastmath=("reassoc",)
        )

    return types.float64(_LANES, _LANES), emit_code


@intrinsic
def multiply_add_fused(_: Any, left: Any, right: Any, addend: Any) -> Any:
    """`left * right + addend`, rounded once."""

    def emit_code(_: Any, builder: Any, __: Any, args: Any) -> Any:
        return _call_llvm(builder, "llvm.fma.f64", _DOUBLE, *args)

    return types.float64(types.float64, types.float64, types.float64), emit_code
