name: Catapult
rules: contest
cr: 4
goal: A retired siege engineer talks only to those who can beat him at his board. Wreck his seven engines first.

game: catapult
opposition:
  - {name: Old Brannock, level: 4, abilities: {int: 16, con: 12}}
benefit: Brannock sketches the weak stretch of the wall that he built.
