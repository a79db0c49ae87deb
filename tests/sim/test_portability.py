"""The simulation uses no maths whose last bit differs between machines, and no generator but its own."""

import ast
from pathlib import Path

import pytest

GAME = Path(__file__).resolve().parents[2] / "game"
FOLDERS = ("ai", "sim", "records", "content/floors", "runner/bots", "runner/scenario/script.py")

LIBRARIES = {"math", "cmath", "numpy", "statistics", "operator"}
TRIGONOMETRY = {arc + name + h for arc in ("", "a", "arc") for name in ("sin", "cos", "tan") for h in ("", "h")}
POWERS = {"exp", "exp2", "expm1", "log", "log2", "log10", "log1p", "pow", "power", "float_power", "cbrt", "erf"}
PRODUCTS = {"dot", "vdot", "inner", "matmul", "einsum", "tensordot", "sumprod", "linalg", "convolve", "fft"}
BANNED = TRIGONOMETRY | POWERS | PRODUCTS | {"atan2", "arctan2", "angle", "hypot", "dist", "random"}

ALLOWED = {
    "unit_vector",  # It rounds its sines.
    "visible_outline",  # It only draws.
}


def unportable(source):
    """The numbers of the lines that use such maths."""
    module = ast.parse(source)
    libraries = {
        alias.asname or alias.name
        for node in ast.walk(module)
        if isinstance(node, ast.Import)
        for alias in node.names
        if alias.name in LIBRARIES
    }

    def is_banned(node):
        match node:
            case ast.Import(names):
                return any(BANNED & set(alias.name.split(".")) for alias in names)
            case ast.ImportFrom(str(name), names, 0):
                library, *inside = name.split(".")
                taken = {*inside, *(alias.name for alias in names)}
                return library == "random" or (library in LIBRARIES and bool(taken & (BANNED | {"*"})))
            case ast.Attribute(ast.Name(name), attribute) if name in libraries:
                return attribute in BANNED
            case ast.Call(ast.Attribute(_, "dot") | ast.Name("pow")):
                return True
            case ast.BinOp(ast.Constant(2), ast.Pow(), ast.Constant(int()) | ast.UnaryOp(_, ast.Constant(int()))):
                return False  # A whole power of two is exact.
        return isinstance(getattr(node, "op", None), ast.Pow | ast.MatMult)

    checked = [top for top in module.body if getattr(top, "name", "") not in ALLOWED]
    return sorted({node.lineno for top in checked for node in ast.walk(top) if is_banned(node)})


@pytest.mark.parametrize("folder", FOLDERS)
def test_the_simulation_uses_no_maths_that_differs_between_machines(folder):
    paths = [path for path in sorted(GAME.rglob("*.py")) if path.is_relative_to(GAME / folder)]
    assert paths
    assert [f"{path}:{line}" for path in paths for line in unportable(path.read_text(encoding="utf-8"))] == []


@pytest.mark.parametrize(
    "source",
    [
        "import numpy as np; np.hypot(1, 2)",
        "import math as m; turn = m.atan2",
        "from math import hypot",
        "from math import sqrt, cos as c",
        "from math import *",
        "from numpy.linalg import norm",
        "import numpy; numpy.linalg.norm(v)",
        "import random",
        "from random import choice",
        "x ** 0.5",
        "x **= 2",
        "pow(x, y)",
        "a @ b",
        "a.dot(b)",
    ],
)
def test_each_way_of_writing_it_is_caught(source):
    assert unportable(source) == [1]


def test_our_own_names_are_not_mistaken_for_it():
    assert unportable("from .geometry import dot\nfrom .random import Chance\ndot(a, b) + turn.cos + 2**32") == []
