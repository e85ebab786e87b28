messages:
  # For text that is already in words, such as an error in a builder's file.
  verbatim: "{text.verbatim}"
