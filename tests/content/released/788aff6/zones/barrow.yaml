# zones/barrow.yaml
creatures:
  wight:
    name: the Barrow Wight
    level: 6
    build: boss
    moves: heavy-blow
    death: "{actor} [come] apart at {target's} feet like wet paper."
    phases:
      woken: {moves: [heavy-blow, charge], effects: in-a-frenzy, tactics: aggression 80}
    variants:
      - {if: phase woken, adds: Its eyes are open now.}
    reactions:
      - when: health below 50%
        do: [{say: Who let the light in?}, {phase: woken}, {use: charge}]
      - {when: reset, do: {heal: 100%}}
