# zones/den.yaml
creatures:
  wolf: &wolf
    name: a grey wolf
    level: 4
    body: quadruped
    behavior: aggressive, loyal
  old-wolf:
    <<: *wolf
    name: an old wolf
    tactics: [flee below 30% health]
