name: Living Maze
rules: general
cr: 8
goal: The maze is awake, and does not want its guests to leave. Find the way out.

frequency: 10 minutes
primary_skills:
  Knowledge (arcana): difficult
  Knowledge (geography): difficult, DC 32
  Knowledge (planes): difficult
  Survival: challenging, DC 29
completion: {squares: 18}
advantage: 3
backlash:
  text: The passages fold back on themselves.
  effects: [{move: -1d4}]
qualities:
  - critical fumble
  - specific skills
  - no flight
  - imbued: {spell: dimensional anchor, caster_level: 25}
benefit: The party steps out under open sky, and the walls close behind them.
penalty: The maze keeps its guests.

obstacles:
  - name: Shifting walls
    squares: 1+
    type: hazard
    text: No corridor stays where it was left.
    notice: &wits {Knowledge (arcana): challenging, Knowledge (geography): average, Perception: difficult}
    bypass_skills: *wits
    secondary_skills: very difficult
    qualities: [critical fumble]
    effect:
      text: They walk in a circle.
      effects: [halt]
  - name: Rift
    squares: 10
    type: peril
    text: The air tears open, and the entrance shows through the gap.
    notice: &magic {Knowledge (arcana): challenging, Perception: difficult, Spellcraft: average}
    bypass_skills: *wits
    secondary_skills: very difficult
    qualities: [{limited occurrence: 1}]
    effect:
      text: A plane shift (caster level 12) drags at everyone here.
      effects:
        - {save: Will, dc: 16, who: square, fail: [{move_to: 0}]}
  - name: Stone guardian
    squares: 15
    type: peril
    text: A stretch of wall stands up and turns round.
    notice: *magic
    qualities:
      - unavoidable
      - limited occurrence: 1
      - creature:
          name: Huge earth elemental
          tactics: It passes every check, and fights to knock them out and haul them back to the start.
          mobile: true
          speed: 20
          advantage: 1
          contact:
            - ask: does the elemental beat them senseless and drag them back?
              then: [{move_to: 0}]
              else:
                - ask: is the elemental destroyed?
                  default: true
                  then: [{remove: Stone guardian}]
  - name: Sealed exit
    squares: 18
    type: obstruction
    text: Where the way out should be, there is a new wall.
    notice: *magic
    bypass_skills: {Climb: average}
    secondary_skills: challenging
    completion: {successes: 2}
    blockade: {material: stone, hardness: 8, hit_points: 90}
