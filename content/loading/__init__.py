"""From the bytes of a YAML file to valid models, with every fault on its line.

In order: `reader` parses, `normalizer` evens out spellings, `document` validates and `references`
checks ids. `zone_file`, `world_file` and `base_files` apply these to each kind of file.
`content.loading.loader` is the way in.
"""
