name: Crushing Ceiling
rules: general
cr: 10
goal: The door has sealed and the ceiling is coming down. There must be another way out.

setting: >-
  A stone cell 20 feet square and 50 high. The ceiling, a slab of 3,000 pounds, drops 5 feet a
  round. Every surface has hardness 8, 1,800 hit points and +18 on saves.
frequency: 1 round
time_pressure: 10 cycles
overtime: true
primary_skills: {Disable Device: average, Knowledge (engineering): easy, Perception: average}
secondary_skills: very difficult
discovery_skills: [Knowledge (engineering), Knowledge (dungeoneering)]
situations: [secret doors]
completion: {successes: 7}
backlash:
  text: Something slips in the mechanism, and the slab lurches lower.
  effects: [{clock: -1}]
qualities:
  - surprise start: {Knowledge (engineering): challenging, Perception: difficult}
benefit: A hidden door grinds open, with room to spare.
penalty: The slab is upon them. Those not pinned may still find the door, but nobody held by the stone can leave, and no XP is earned.

triggers:
  - when: time out
    name: the slab
    effects: &crush
      - if: {condition: [grappled, pinned]}
        then:
          - attack: the slab
            to_hit: 22
            against: cmd
            hit:
              - &constrict {damage: 10d6+8, type: crushing}
              - clear: grappled
              - condition: pinned
              - note: must hold their breath or suffocate.
        else:
          - {attack: the slab, to_hit: 22, against: cmd, hit: [*constrict, {condition: grappled}]}
  - when: cycle end
    name: the slab
    effects:
      - {if: {overtime: true}, then: *crush}

actions:
  - name: Wriggle free
    text: Escape Artist against the slab's CMD of 32
    if: {condition: [grappled, pinned]}
    effects:
      - {check: {Escape Artist: 32}, pass: [{clear: [grappled, pinned]}]}
