"""The training objectives: negative sampling, hierarchical softmax, full softmax. One file each.

base.py says what one must provide. `OBJECTIVES` finds them all, and feeds the settings, the flags,
the views and the estimates.
"""

import importlib
import inspect
import pkgutil

from w2v_core.models.objectives.base import Objective


def _found() -> list[type[Objective]]:
    modules = [
        importlib.import_module(each.name)
        for each in pkgutil.iter_modules(__path__, f"{__name__}.")
    ]
    kinds = {kind for module in modules for _, kind in inspect.getmembers(module, inspect.isclass)}
    named = [kind for kind in kinds if issubclass(kind, Objective) and "name" in vars(kind)]
    return sorted(named, key=lambda kind: (kind.menu_place, kind.name))


OBJECTIVES = {kind.name: kind for kind in _found()}
