messages:
  help-heading-builders: "For builders"
  help-building: |-
    Each edit is checked, saved and in play at once. If you were granted a zone, your edits go to its working copy, which players do not see until an admin publishes it.

      playtest moor 5
      dig north den The Wolf Den
      set here description
      create creature wolf a grey wolf
      set wolf level 5
      create spawn wolf 2
      simulate wolf
      diff
      submit
  help-building-more: |-
    `show wolf` gives a definition as it is written, `stat wolf` adds the numbers that were left out, and `ids` lists what there is. `undo` and `redo` step through your edits. While you playtest, `heal` makes you whole, and `playtest end` takes you back as you were.

    `help fields` lists what you can set, and `help reactions` shows how to make things happen.
  help-fields: |-
    Name a kind to list its fields, each with its value and default: {kinds}. Add a field to read about that one.

      help fields creature
      help fields creature weapon
      set wolf weapon.damage 2-6
  help-fields-more: "`help fields {path} FIELD` tells more of one."
  help-field-group: "fields"
  help-reactions: |-
    A reaction makes a creature, an item, a room or a zone do something.

      set wolf reactions.1 {{when: death, do: {{echo: A howl answers.}}}}
      set here reactions.1 {{when: pull lever, do: [{{open: north}}, {{wait: 5s}}, {{close: north}}]}}
  help-reactions-when: |-
    Its `when` is {events}, as in `say hello`, `give crown`, `health below 50%` or `every 30s`. Any other verb and noun, such as `pull lever`, is a command for players to type.
  help-reaction-steps: "Each step of `do` is one of these:"
