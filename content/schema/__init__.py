"""The models of everything that builders write. Field descriptions are the field reference."""
