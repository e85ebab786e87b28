"""The Losttrail d100 rules: `to_hit`, then `damage`, joined in `system`."""
