"""English as data: grammar, phrases, messages and the errors that builders read."""
