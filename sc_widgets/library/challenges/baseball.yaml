name: Baseball
rules: contest
cr: 5
goal: The dockers are short of players and have called on the party. Lead the city watch after nine innings.

game: baseball
team_name: The Dockers
opposition:
  - {name: Sergeant Orla, team: The Watch, level: 5, attack: 8, ranged_attack: 8, ac: 18, abilities: {dex: 16, con: 14}, skills: {Bluff: 9, Sense Motive: 7}}
benefit: The dockers owe the party a favour, and know what every ship in port is carrying.
