name: Crossing the Bridge
rules: general
cr: 4
goal: An old rope bridge spans an 80-foot chasm. Get everyone over it before it comes apart.

frequency: 1 round
primary_skills: {Acrobatics: easy}
discovery_skills: [Knowledge (engineering)]
completion: {squares: 10}
advantage: any
qualities:
  - specific skills
  - individual completion: all
backlash:
  text: A heavy stumble cracks the planks.
  effects: [{count: Bridge damage, by: 1d4}]
benefit: All are across, and the road goes on.
penalty: The party must find another way over the chasm, and first find whoever fell into it.
notes: >-
  As printed this is deadly: each character meets two pits alone, with DC 20 checks and saves. Few
  parties all get across without magic, ropes or secondary skills, so be generous with those.

conditions:
  on the near half: {prevents: [advancing]}
  on the far half: {prevents: [retreating]}
  fallen: {prevents: [acting, moving]}

counters:
  Bridge damage:
    limit: 20
    public: true
    at:
      10:
        - say: The deck sags and twists. Every step is now a scramble.
        - {slow: true, who: party}
        - {raise_dc: 2, of: bypass}
      20:
        - say: The ropes part, and the bridge swings down in two halves.
        - who: party
          if: {completion: 1-9, unless: {condition: fallen}}
          then:
            - save: Reflex
              dc: 20
              fail: &fall
                - {damage: 8d6, type: falling}
                - condition: fallen
                - move_to: 0
              pass:
                - {unlock: {Climb: challenging}, on: bypass, only: true}
                - {condition: on the near half, if: {completion: 1-2}}
                - {condition: on the far half, if: {completion: 8-9}}
                - chance: 50
                  of: clinging to the far half
                  each: true
                  if: {completion: 3-7}
                  then: [{condition: on the far half}]
                  else: [{condition: on the near half}]
                - {move_to: 2, if: {condition: on the near half}}
                - {move_to: 8, if: {condition: on the far half}}
        - {condition: on the near half, who: party, if: {completion: 0, unless: {condition: fallen}}}

triggers:
  - when: cycle end
    name: the chasm
    effects:
      - ask: is the crossing given up, now that not everyone can make it?
        if: {condition: [fallen, on the near half]}
        default: true
        then: [{end: lost}]

actions:
  - name: Stand up
    if: {condition: prone}
    automatic: true
    effects: [{clear: prone}]

obstacles:
  - name: Gusting wind
    squares: 1+
    type: hazard
    text: The wind gets under the deck and sets it swinging.
    notice: {Survival: easy}
    bypass_skills: {Acrobatics: easy}
    qualities: [specific skills]
    effect:
      - slow
      - {save: Reflex, dc: 20, fail: [{condition: prone}]}
  - &planks
    name: Rotten planks
    squares: 5
    type: peril
    text: These boards are grey with rot, and will not bear a person.
    notice:
      Craft (carpentry): easy
      Knowledge (engineering): easy
      Perception: average
      Profession (architect): easy
    bypass_skills: {Craft (carpentry): average, Knowledge (engineering): average}
    secondary_skills: challenging
    qualities: [individual completion, trap-like]
    effect:
      text: The boards give way under everyone on them.
      effects:
        - {save: Reflex, dc: 20, who: square, if: {unless: {condition: fallen}}, fail: *fall}
  - <<: *planks
    name: The last planks
    squares: 10
