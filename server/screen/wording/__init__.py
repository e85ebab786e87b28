"""For each kind of fact, which messages it is told in and to whom. The sentences are data."""

import importlib
import pkgutil

for _module in pkgutil.iter_modules(__path__):
    importlib.import_module(f"{__name__}.{_module.name}")
