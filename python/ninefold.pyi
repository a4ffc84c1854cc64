from collections.abc import Sequence
from os import PathLike
from typing import Any, Generic, Literal, TypeAlias, TypeVar, final, overload

import numpy as np
from numpy.typing import NDArray

__version__: str

_Integers: TypeAlias = NDArray[np.integer[Any]]
_Grids: TypeAlias = NDArray[np.uint8]
_Lists: TypeAlias = Sequence[int] | Sequence[Sequence[int]]
_Puzzle: TypeAlias = str | _Lists | _Integers
_Numbers: TypeAlias = _Integers | Sequence[_Lists | _Integers]
_Level: TypeAlias = Literal["easy", "medium", "hard", "expert", "extreme"]
_Symmetry: TypeAlias = Literal["none", "rotate180", "rotate90", "mirror", "flip", "diagonal"]
_Path: TypeAlias = str | PathLike[str]
_Form_co = TypeVar("_Form_co", covariant=True)

@final
class Result(Generic[_Form_co]):
    @property
    def status(self) -> Literal["solved", "multiple", "unsolvable"]: ...
    @property
    def solution(self) -> _Form_co | None: ...
    @property
    def guesses(self) -> int: ...

@final
class Batch(Generic[_Form_co]):
    @property
    def solutions(self) -> _Form_co: ...
    @property
    def counts(self) -> NDArray[np.uint8]: ...

@final
class Step:
    @property
    def technique(self) -> str: ...
    @property
    def rating(self) -> float: ...
    @property
    def placed(self) -> tuple[int, int, int] | None: ...
    @property
    def removed(self) -> list[tuple[int, int, int]]: ...
    @property
    def text(self) -> str: ...
    @property
    def links(self) -> list[str]: ...

@overload
def solve(puzzle: str, *, timeout: float | None = None) -> Result[str]: ...
@overload
def solve(puzzle: _Integers, *, timeout: float | None = None) -> Result[_Grids]: ...
@overload
def solve(puzzle: Sequence[int], *, timeout: float | None = None) -> Result[list[int]]: ...
@overload
def solve(puzzle: Sequence[Sequence[int]], *, timeout: float | None = None) -> Result[list[list[int]]]: ...
def count(puzzle: _Puzzle, limit: int = 1_000_000, *, timeout: float | None = None) -> int: ...
def explain(puzzle: _Puzzle) -> list[Step]: ...
@overload
def solve_many(puzzles: _Numbers, *, threads: int | None = None) -> Batch[_Grids]: ...
@overload
def solve_many(puzzles: Sequence[str], *, threads: int | None = None) -> Batch[list[str | None]]: ...
@overload
def canonical(puzzles: str, *, threads: int | None = None) -> str: ...
@overload
def canonical(puzzles: _Numbers, *, threads: int | None = None) -> _Grids: ...
@overload
def canonical(puzzles: list[str], *, threads: int | None = None) -> list[str]: ...
@overload
def rate(puzzles: str, *, threads: int | None = None) -> float: ...
@overload
def rate(puzzles: _Numbers | list[str], *, threads: int | None = None) -> NDArray[np.float64]: ...
@overload
def shuffle(puzzles: str, *, seed: int | None = None, threads: int | None = None) -> str: ...
@overload
def shuffle(puzzles: _Numbers, *, seed: int | None = None, threads: int | None = None) -> _Grids: ...
@overload
def shuffle(puzzles: list[str], *, seed: int | None = None, threads: int | None = None) -> list[str]: ...
@overload
def shuffle(
    puzzles: _Numbers, solutions: _Numbers, *, seed: int | None = None, threads: int | None = None
) -> tuple[_Grids, _Grids]: ...
@overload
def shuffle(
    puzzles: list[str], solutions: list[str], *, seed: int | None = None, threads: int | None = None
) -> tuple[list[str], list[str]]: ...
def generate(
    count: int = 1,
    *,
    seed: int | None = None,
    difficulty: _Level | None = None,
    symmetry: _Symmetry | None = None,
    threads: int | None = None,
) -> _Grids: ...
@overload
def read(
    path: _Path,
    *,
    solutions: Literal[False] = False,
    puzzle_field: str | None = None,
    solution_field: str | None = None,
) -> _Grids: ...
@overload
def read(
    path: _Path,
    *,
    solutions: Literal[True],
    puzzle_field: str | None = None,
    solution_field: str | None = None,
) -> tuple[_Grids, _Grids]: ...
