"""Both rule systems as pure functions: frozen inputs and dice in, every step out."""
