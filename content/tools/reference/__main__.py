"""Regenerates the field reference and the JSON Schemas in a checkout."""

from pathlib import Path

from content.loading.world_folder import SCHEMAS_FOLDER
from content.tools.new_world import write_schemas
from content.tools.reference.page import regenerate_page

if __name__ == "__main__":
    checkout = Path(__file__).parents[3]
    page = checkout / "docs/reference/fields.md"
    page.write_bytes(regenerate_page(page.read_text("utf-8")).encode())
    write_schemas(checkout / SCHEMAS_FOLDER)
