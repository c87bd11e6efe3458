name: Staying the Course
rules: general
cr: 9
goal: A killing storm is bearing down on the ship. Hold her to her heading, and stay aboard.

frequency: 10 minutes
primary_skills:
  Acrobatics: difficult
  Climb: difficult
  Profession (sailor): challenging
  Survival: difficult
  Swim: very difficult
discovery_skills: [Knowledge (geography), Knowledge (nature)]
completion: {successes: 6}
qualities:
  - specific skills
  - surprise start:
      Knowledge (geography): average
      Knowledge (nature): challenging
      Profession (sailor): average
      Survival: average
benefit: The sky clears, and the ship sails on.
penalty: The party lives, but the ship bears every blow that the storm dealt her.
notes: Nothing here ends in a loss by itself. Call it when the ship or her crew can take no more.

counters:
  Weather: {labels: [gathering, rain, thunderstorm, lightning], public: true}
  Ship damage: {public: true}
  Fires aboard: {public: true}

conditions:
  overboard: {prevents: [completion]}

thresholds:
  - cycle: 1
    text: Rain comes in on a 20 mph wind. Crossing the deck to do any work now takes sure feet.
    effects: [{count: Weather, to: 1}]
  - cycle: 2
    text: The wind reaches 30 mph and the thunder is overhead. Everyone must fight to stay standing, and lightning is hunting for the mast.
    effects: [{count: Weather, to: 3}]

triggers:
  - when: cycle start
    name: the storm
    effects:
      - {count: Weather, to: 1d3, if: {cycle: 4+}}
      - chance: 25
        of: a lightning strike
        if: {counters: {Weather: 3}}
        then:
          - one_of:
              - - save: Reflex
                  dc: 18
                  who: random
                  fail: [{damage: 10d6, type: electricity}]
                  pass:
                    - {damage: 10d6, type: electricity, half: true}
                    - {damage: 10d6, type: electricity, half: true, to: Ship damage}
                    - count: Fires aboard
              - - {damage: 10d6, type: electricity, to: Ship damage}
                - count: Fires aboard
  - when: before check
    name: the slick deck
    effects:
      - check: &footing {Acrobatics: 16, Climb: 16}
        if: {counters: {Weather: 1+}}
        fail: [spoil]
  - when: turn start
    name: the heaving deck
    effects:
      - if: {condition: overboard}
        then: [{damage: 4d6, type: battering}]
        else:
          - if: {counters: {Weather: 2+}}
            then:
              - check: *footing
                pass: [{clear: prone}]
                fail:
                  - if: {condition: prone}
                    then:
                      - save: Reflex
                        dc: 18
                        fail:
                          - clear: prone
                          - condition: overboard
                          - note: is under water, and must hold their breath.
                    else: [{condition: prone}]
            else:
              - {check: *footing, if: {condition: prone}, pass: [{clear: prone}]}
  - when: cycle end
    name: the fire
    effects:
      - {damage: 1d6, type: fire, to: Ship damage, per: Fires aboard}

actions:
  - name: Climb back aboard
    if: {condition: overboard}
    automatic: true
    effects:
      - check: {Climb: 30}
        pass: [{clear: [overboard, rope]}]
  - name: Throw a rope
    text: +5 to climb back
    cost: cycle
    if: &aboard {unless: {condition: overboard}}
    ally: {condition: overboard}
    effects: [{bonus: 5, skill: Climb, on: all, label: rope, who: ally}]
  - name: Throw a knotted rope
    text: +10 to climb back
    cost: cycle
    if: *aboard
    ally: {condition: overboard, unless: {condition: rope}}
    automatic: true
    effects: [{bonus: 10, skill: Climb, on: all, label: rope, who: ally}]
