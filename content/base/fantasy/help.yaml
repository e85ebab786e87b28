help_pages:
  magic: |
    <spells:Ranks in <divine:<ambient:the divine or the ambient|a>|a> school bring its spells; see `spells`. A spell costs essence
    and takes the place of a swing, and a stun stops it. It rolls the same d100 against the target's
    magic resistance. Aggression decides how much of your training goes into a hostile spell, so a
    caster too must open up to attack.>

  armor: |
    Each piece of armor, and a shield, adds to your defense; fine materials and enchantments add
    more. A weapon that takes two hands leaves none for a shield. Light weapons swing sooner, and a
    load above half your allowance slows you. You can wear two rings and a necklace, and some gear
    raises a statistic. Gear far above your level works as gear a few levels above; `compare` shows
    how.
