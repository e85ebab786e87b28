"""The field reference and the JSON Schemas, made from the models and the checks.

`python -m content.tools.reference` renews docs/reference/fields.md and schemas/ in a checkout.
"""
