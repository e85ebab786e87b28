"""English text: grammar, phrases, messages, and the errors and suggestions builders read."""
