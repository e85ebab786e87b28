"""Turns YAML files into validated models, reporting every error with its line.

Start at `loader`. In order, `yaml_reader` parses, `normalizer` unifies spellings, `document`
validates and `references` checks ids. `zone_file`, `world_file` and `base_files` apply these steps
to each kind of file. `base_removals` and `base_additions` decide how much of its base a world gets.
"""
