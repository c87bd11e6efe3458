name: Horseshoes
rules: contest
cr: 10
goal: The village smith stakes a night's lodging on a game behind the forge. Reach 21 points first.

game: horseshoes
team_size: singles
opposition:
  - {name: Hild the smith, level: 10, ranged_attack: 9, features: [throw anything], abilities: {str: 18, con: 14}}
benefit: Beds for the night, and the horses shod for nothing.
