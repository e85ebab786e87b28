"""Every command is one decorated function in a module here, and its docstring is its help."""
