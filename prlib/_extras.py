"""Turn a missing optional dependency into the command that installs it."""

from importlib.util import find_spec

_MODULES = {
    "plot": ["matplotlib"],
    "grade": ["nbval", "pytest", "ipykernel", "jinja2", "psutil", "tqdm"],
    "book": ["jupyter_book", "jupyterlab", "matplotlib", "nbval"],
}


def require(extra: str, purpose: str) -> None:
    missing = [module for module in _MODULES[extra] if find_spec(module) is None]
    if missing:
        raise ModuleNotFoundError(
            f'{purpose} needs the "{extra}" extra (missing: {", ".join(missing)}). '
            f'Install it with: python -m pip install "prlib[{extra}]"',
            name=missing[0],
        )
