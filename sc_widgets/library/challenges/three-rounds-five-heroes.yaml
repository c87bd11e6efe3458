name: Three Rounds, Five Heroes
rules: composite
level: 1
goal: The composite system with nothing added. Set any scene, and let each player argue for a skill.

rounds: 3
results:
  disaster: The attempt fails, and badly.
  disadvantage: It works, at a price.
  advantage: It works, with something to spare.
  miracle: It works better than anyone dared hope.
