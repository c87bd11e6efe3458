name: Chess
rules: contest
cr: 6
goal: The abbess will open her library to whoever takes her king.

game: chess
opposition:
  - {name: Abbess Ilse, level: 6, abilities: {int: 17, wis: 16}}
benefit: The party has the run of the library for a week.
