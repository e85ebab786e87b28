"""Decides which messages tell of each kind of fact, and who reads them.

Importing this package registers the wording in all of its modules. The sentences themselves are in
`content/base/messages`.
"""

import importlib
import pkgutil

for _module in pkgutil.iter_modules(__path__):
    importlib.import_module(f"{__name__}.{_module.name}")
