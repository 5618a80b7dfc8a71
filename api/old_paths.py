"""An import hook for the module paths that stored pickles and documented commands still name."""

from importlib import import_module
from importlib.machinery import ModuleSpec
from types import CodeType, ModuleType
from typing import Any

from . import homes

# Of releases 38ee3b4 and, in solver.coach, 4a7ecbb. Each gives any public name, and the
# private ones below.
_OLD_MODULES = {
    "engine": "_base _cards _decoding _errors _game _knowledge _moves _options _real_table _state "
    "_table_moves _view",
    "engine.pool": "_moves _options _state",
    "puzzles": "_daily _puzzle",
    "solver": "_limit _solution _solve discards graphs hints surveys",
    "solver.coach": "corrections hint review",
    "solver.discards": "_advice _ranking",
    "solver.fair": "_hint _review _selfplay _training",
    "solver.generic": "_protocol",
    "solver.graphs": "_building _win_graph",
    "solver.hints": "_hint _ratings _review",
    "solver.nets": "_training",
    "solver.surveys": "_survey",
}
_PRIVATE_NAMES = {
    "Action": "engine.pool.moves.Action",
    "BrokenJsonError": "engine.formats.decoding.BrokenJsonError",
    "DeckOut": "engine.pool.options.DeckOut",
    "Knowledge": "engine.hidden.information_set.InformationSet",
    "PoolOptions": "engine.pool.options.PoolOptions",
    "PositionError": "engine.errors.PositionError",
    "RealTable": "engine.hidden.real_table.RealTable",
    "TableMove": "engine.hidden.table_moves.TableMove",
    "_unpickle": "engine.official.state._unpickle",
    "unchecked_state": "engine.pool.state.unchecked_state",
}
_COMMANDS = {
    "regicide.solver.fair._training": "regicide.solver.training.fair_nets",
    "regicide.solver.nets._training": "regicide.solver.training.open_nets",
}


class OldPaths:
    """A finder and loader for `sys.meta_path`."""

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        folder, _dot, module = name.partition("regicide.")[2].rpartition(".")
        if not name.startswith("regicide.") or module not in _OLD_MODULES.get(folder, "").split():
            return None
        loader: Any = self  # The abstract Loader is slow to import.
        return ModuleSpec(name, loader, origin=name, is_package=module[0] != "_")

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__getattr__"] = _moved

    def get_code(self, name: str) -> CodeType | None:
        """What `python -m` runs."""
        program = f"from {_COMMANDS.get(name)} import main; main()"
        return compile(program, name, "exec") if name in _COMMANDS else None


def _moved(name: str) -> object:
    if name in homes():
        return getattr(import_module(homes()[name]), name)
    if name not in _PRIVATE_NAMES:
        raise AttributeError(name)
    module, _, new_name = _PRIVATE_NAMES[name].rpartition(".")
    return getattr(import_module(f"regicide.{module}"), new_name)
