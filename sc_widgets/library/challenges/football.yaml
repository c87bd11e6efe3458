name: Football
rules: contest
cr: 6
goal: Five a side on the common, against the next village. Score more goals before the church bell rings.

type: invasion
team_size: 5
zones: [home, midfield, away]
formation: [2, 1, 2]
cycles: 20
draws: true
scoring_skills: {ranged attack: 12}
carry: {Acrobatics: 12}
block: {Acrobatics: 18, melee attack: 15}
fake_out: [Bluff, Acrobatics]
opposition:
  - {name: Reeve Dunn, team: Nether Wick, level: 6, attack: 8, ranged_attack: 9, abilities: {dex: 14, con: 14}, skills: {Acrobatics: 9, Bluff: 7, Sense Motive: 7}}
benefit: The grazing rights to the common stay with the village for another year.
