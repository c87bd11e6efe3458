name: Against the Avalanche
rules: general
cr: 13
goal: The shrine is at the summit, and the mountain's guardian spirit would sooner bring the mountain down than receive visitors.

frequency: 1 round
primary_skills: &climbing
  Acrobatics: average
  Knowledge (geography): challenging
  Knowledge (nature): challenging
  Perception: difficult
  Survival: easy
discovery_skills: [Knowledge (geography), Knowledge (nature), Knowledge (planes)]
completion: {squares: 100}
qualities:
  - specific skills
  - surprise start: &rumble
      Knowledge (geography): easy
      Knowledge (nature): easy
      Perception: easy
      Survival: easy
benefit: The party stands at the shrine's gate, and nothing more bars the way.
penalty: The mountain wins. They will need some other way round its guardian.
notes: >-
  The avalanche is the CR 7 hazard: 3d6 in the slide zone (Reflex avoids), and 8d6 in the bury
  zone on square 0 (Reflex halves). Whoever fails the save is buried.

counters:
  Kami's attitude:
    start: 1
    labels: [hostile, unfriendly, indifferent, friendly]
    at:
      0: [{note: the kami attacks. Run the fight from its own stat block.}]
      3:
        - say: The kami bows, begs their pardon for the snow, and stands aside.
        - remove: The kami

conditions:
  buried: {prevents: [moving, completion]}

actions:
  - name: Break free
    text: Strength, DC 25
    if: {condition: buried}
    automatic: true
    effects: [{check: {Strength: 25}, pass: [{clear: buried}]}]
  - name: Dig out with a tool
    if: {feature: [shovel, pick, crowbar], unless: {condition: buried}}
    ally: {condition: buried}
    automatic: true
    effects: [{clear: buried, who: ally}]
  - name: Dig out by hand
    cost: cycle
    if: {unless: {condition: buried}}
    ally: {condition: buried}
    automatic: true
    effects: [{clear: buried, who: ally}]

triggers:
  - when: cycle end
    name: the bury zone
    effects:
      - save: Reflex
        dc: 15
        if: {completion: 0, unless: {condition: buried}}
        pass: [{damage: 8d6, type: crushing, half: true}]
        fail: [{damage: 8d6, type: crushing}, {condition: buried}]
      - ask: nobody is left above the snow. Has the mountain won?
        if: {everyone: {condition: buried}}
        default: true
        then: [{end: lost}]

obstacles:
  - name: Avalanche
    squares: 1+
    type: hazard
    text: High above, the whole snowfield lets go.
    notice: *rumble
    bypass_skills: *climbing
    effect:
      - save: Reflex
        dc: 15
        if: {unless: {condition: buried}}
        fail: [{damage: 3d6, type: crushing}, {condition: buried}]
  - name: Grasping pines
    squares: 10
    type: peril
    text: Roots and branches reach across the path.
    notice: &spell {Knowledge (nature): easy, Spellcraft: easy}
    bypass_skills: &dodging
      Acrobatics: average
      Knowledge (nature): average
      Perception: challenging
      Survival: challenging
    qualities: [{limited occurrence: 3}]
    effect:
      text: It is an entangle spell (caster level 13).
      effects: [{save: Reflex, dc: 19, fail: [{condition: entangled, cycles: 1}]}]
  - name: Warped slopes
    squares: 45+
    type: hazard
    text: Ridges rise and gullies open. The summit is suddenly much further off.
    notice: {Knowledge (nature): easy}
    qualities: [unavoidable]
    once: true
    effect:
      - frequency: 10 minutes
      - {bonus: -10, skill: Survival}
  - name: Guided snow
    squares: 65+
    type: hazard
    text: The spirit has gone into the mountain itself, and the snow now turns to follow them.
    notice: {Knowledge (nature): easy}
    qualities: [unavoidable]
    once: true
    effect:
      - {raise_dc: 6, of: saves, at: Avalanche}
  - name: Earthquake
    squares: 85
    type: peril
    text: The mountain shrugs.
    notice: *spell
    bypass_skills: *dodging
    qualities: [{limited occurrence: 3}]
    effect:
      text: It is an earthquake spell (caster level 28).
      effects:
        - save: Reflex
          dc: 19
          fail: [halt, {note: falls or is caught in a fissure. Apply the spell for this ground.}]
  - name: The kami
    squares: 99
    type: obstruction
    text: A step from the gate, the jinushigami rises out of the rock and waits to hear why they have come.
    notice: {Sense Motive: easy}
    bypass_skills:
      Bluff: difficult
      Diplomacy: challenging
      Intimidate: very difficult
      Knowledge (history): challenging
      Knowledge (local): challenging
      Knowledge (planes): challenging
    completion: special
    passed: [{count: Kami's attitude}]
    backlash: [{count: Kami's attitude, by: -1}]
    qualities:
      - limited occurrence: 1
      - limited completion: {participants: 1}
      - creature: {name: The jinushigami, tactics: It bars the gate and fights only if it is hostile.}
