"""From the bytes of a YAML file to valid models, with every fault on its line.

In order: `reader` parses, `normalizer` evens out spellings, `document` validates and `references`
checks ids. `content.loader` is the way in.
"""
