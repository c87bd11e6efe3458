name: Apprehend the Traitors
rules: chase
cr: 5
goal: The charge is treason, and the king's guard is at the door. Get out of the city.

type: pursuit
quarry: party
frequency: 1 round
primary_skills: {Acrobatics: average, Bluff: challenging, Climb: average, Diplomacy: challenging}
secondary_skills: difficult
discovery_skills: [Knowledge (local)]
completion: {squares: 60}
advantage: 3
qualities:
  - surprise start: {Perception: difficult, Sense Motive: difficult}
opposition:
  - name: Captain of the guard
    team: The guard
    level: 5
    skills: {Acrobatics: 11, Climb: 11, Bluff: 13, Diplomacy: 13, Perception: 16, Sense Motive: 11, Survival: 13}
benefit: The whistles fade behind them. The party is away.
penalty: Manacles, the long walk back to the castle, and a cell to wait in.

conditions:
  tied up: {prevents: [acting, moving]}

actions:
  - name: Break the hold
    text: Escape Artist or Strength against CMD 26
    if: {condition: [grappled, pinned]}
    automatic: true
    effects:
      - {check: {Escape Artist: 26, Strength: 26}, pass: [{clear: [grappled, pinned]}]}
  - name: Cut loose
    ally: {condition: tied up}
    cost: cycle
    automatic: true
    effects: [{clear: tied up, who: ally}]

triggers:
  - when: cycle end
    name: the barricade
    effects:
      - attack: a guard at the barricade
        if: {completion: 45, unless: {condition: tied up}}
        to_hit: 10
        against: cmd
        hit:
          - if: {condition: pinned}
            then: [{clear: pinned}, {condition: tied up}]
            else:
              - if: {condition: grappled}
                then: [{clear: grappled}, {condition: pinned}]
                else: [{condition: grappled}]

obstacles:
  - name: Wary crowds
    squares: 1+
    type: hazard
    affects: party
    text: The guards are shouting, and every head in the street turns to the people who are running.
    notice: {Sense Motive: easy}
    bypass_skills: {Bluff: average, Diplomacy: average, Disguise: challenging, Intimidate: average}
    secondary_skills: difficult
    languages: [Common]
    backlash:
      text: Somebody knows their faces, and the crowd closes in.
      effects: [halt]
    effect: [slow]
  - name: Bazaar
    squares: 30
    type: obstruction
    text: The street dissolves into a warren of bright awnings.
    notice: {Survival: easy}
    bypass_skills: {Perception: difficult, Sense Motive: difficult, Survival: challenging}
    secondary_skills: very difficult
    blockade:
      material: cloth
      hit_points: 2400
      per: 10
      damaged:
        - if: {side: party}
          then: [{advantage: 1, who: opposition}]
  - name: Barricade
    squares: 45
    type: obstruction
    affects: party
    text: Carts and barrels block the road, with guardsmen behind them.
    notice: {Perception: easy}
    bypass_skills: {Acrobatics: difficult, Climb: challenging, Ride: difficult, Stealth: difficult}
    secondary_skills: very difficult
    blockade: {material: wood, hardness: 5, hit_points: 10}
