"""Tools that write files: the importer, new worlds and the field reference."""
