name: Powering the Runestone
rules: general
cr: 3
goal: Something from outside the world is coming for the village, and the stone that wards it has gone dark. Wake it.

frequency: 1 round
time_pressure: 1 minute
primary_skills: {Knowledge (arcana): easy, Spellcraft: easy, Use Magic Device: average}
completion: {successes: 3}
backlash:
  text: The stone spits its power back at the whole circle.
  effects:
    - {damage: 1d8+1, type: force, who: party}
    - {save: Will, dc: 13, who: party, fail: [{condition: stunned, cycles: 1}]}
qualities:
  - specific skills
  - imbued: {spell: dimensional anchor, caster_level: 15}
benefit: The runes blaze. Every villager is warded against the horror as by protection from evil.
penalty:
  text: The half-woken stone bursts in a storm of force and colour.
  effects:
    - {damage: 2d8+3}
    - save: Will
      dc: 11
      fail: [{condition: dazed by colour}, {note: apply color spray by Hit Dice.}]
