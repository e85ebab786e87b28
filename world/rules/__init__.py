"""Questions about the live state, and the derivation of each actor's fighting numbers."""
