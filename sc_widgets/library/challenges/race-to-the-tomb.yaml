name: Race to the Tomb
rules: chase
cr: 5
goal: Another crew of relic hunters has the same map. Whoever reaches the tomb first takes what lies in it.

type: race
frequency: 1 hour
primary_skills: {Climb: average, Survival: average, Swim: average}
secondary_skills: difficult
discovery_skills: [Knowledge (geography), Knowledge (nature), Knowledge (history)]
completion: {squares: 12}
advantage: 1
opposition: 3
benefit: The seals are unbroken, and the party has the tomb to itself.
penalty: The vault stands open and bare. Getting the treasure now means raiding the rivals' camp.

conditions:
  storm-lashed: {move_fails: 50}

obstacles:
  - name: Thunderstorm
    squares: 3
    type: hazard
    text: Black cloud spills over the ridge and fills the valley.
    notice: {Survival: average}
    bypass_skills:
      Climb: difficult
      Knowledge (geography): challenging
      Knowledge (nature): difficult
      Survival: challenging
    secondary_skills: very difficult
    effect:
      text: Caught in the open, they are blinded by rain and hunted by lightning.
      effects:
        - {condition: storm-lashed, cycles: 1d4}
        - {damage: 6d6, type: electricity, save: Reflex, dc: 15, on_save: none}
  - name: Mountainside
    squares: 6-8
    type: hazard
    text: The only way on is up, over scree and bare rock.
    notice: {Knowledge (geography): easy, Knowledge (nature): easy, Survival: easy}
    bypass_skills: {Acrobatics: challenging, Climb: challenging, Survival: difficult}
    secondary_skills: very difficult
    qualities: [critical fumble]
    fumble:
      text: A ledge gives way, and they slide back down.
      effects: [{move: -1d4, floor: 5}]
    effect:
      text: The line they chose is a crawl.
      effects: [slow]
  - name: Trapped door
    squares: 9
    type: peril
    text: The lintel of the outer door is drilled with small, neat holes.
    notice: {Knowledge (engineering): difficult, Perception: challenging}
    bypass_skills: {Disable Device: difficult}
    qualities: [trap-like]
    effect:
      text: Venomed darts fill the doorway.
      effects:
        - attack: dart
          who: square
          to_hit: 9
          hit:
            - {damage: 1d4+2, type: piercing}
            - save: Fortitude
              dc: 17
              fail:
                - condition: poisoned
                - note: >-
                    wyvern poison deals 1d4 Con damage a round for up to 6 rounds. Two
                    Fortitude saves in a row (DC 17) end it.
