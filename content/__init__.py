"""What builders write: its schemas, loader, checker, editor, importer and the shipped data."""
