"""Inside a kernel: make random numbers repeat, even in code that asks for no seed."""

import random
import sys
from importlib.machinery import ModuleSpec, PathFinder
from typing import Any

import numpy.random


def seed_everything(seed: int) -> None:
    fresh = random.Random(f"fresh {seed}")  # stands in for the system's entropy
    plain_seed = random.Random.seed

    def seed_from_ours(self: random.Random, a: Any = None, version: int = 2) -> None:
        plain_seed(self, fresh.getrandbits(128) if a is None else a, version)

    random.Random.seed = seed_from_ours  # type: ignore[method-assign]
    random.seed = random._inst.seed
    numpy.random.bit_generator.randbits = fresh.getrandbits  # type: ignore[attr-defined]
    random.seed()
    numpy.random.seed()
    sys.meta_path.insert(0, _SeedTorch(fresh.getrandbits(32)))


class _SeedTorch:
    """PyTorch takes seconds to load, so it is seeded if and when a cell imports it."""

    def __init__(self, seed: int) -> None:
        self._seed = seed

    def find_spec(self, name: str, path: Any, target: Any = None) -> ModuleSpec | None:
        spec: Any = PathFinder.find_spec(name, path) if name == "torch" else None
        if spec is None or not hasattr(spec.loader, "exec_module"):
            return None
        load = spec.loader.exec_module

        def load_and_seed(module: Any) -> None:
            load(module)
            module.manual_seed(self._seed)

        spec.loader.exec_module = load_and_seed
        return spec
