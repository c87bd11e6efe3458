name: Skip Rope
rules: contest
cr: 3
goal: The rooftop children see everything, and tell only those who can outskip them over four events.

game: skip rope
opposition:
  - {name: Wren, team: The Sparrows, level: 3, abilities: {dex: 17}, skills: {Acrobatics: 11}}
  - {name: Tick, team: The Sparrows, level: 3, abilities: {dex: 15}, skills: {Acrobatics: 9}}
  - {name: Moth, team: The Sparrows, level: 3, abilities: {dex: 14}, skills: {Acrobatics: 9}}
  - {name: Button, team: The Sparrows, level: 3, abilities: {dex: 14}, skills: {Acrobatics: 8}}
benefit: The Sparrows say who left the counting house by the skylight.
