"""From the bytes of a YAML file to valid models, with every fault on its line.

In order: `reader` parses, `tidier` evens out spellings, `document` validates and `references`
checks ids. `content.loader` is the way in.
"""
