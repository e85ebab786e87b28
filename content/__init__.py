"""World files and their tools: schemas, loader, checks, editor, importer and shipped data."""
