"""Items: where each one is, and what characters do with them."""
