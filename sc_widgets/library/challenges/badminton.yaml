name: Badminton
rules: contest
cr: 8
goal: The duke's twins have never lost on their own lawn. Win three games of 21 points before they do.

game: badminton
team_size: doubles
opposition:
  - {name: Lucan, team: The twins, level: 8, ranged_attack: 11, abilities: {dex: 16, con: 12}, skills: {Bluff: 12, Sense Motive: 6}}
  - {name: Lisette, team: The twins, level: 8, ranged_attack: 11, abilities: {dex: 16, con: 12}, skills: {Acrobatics: 12, Sense Motive: 8}}
benefit: The duke is amused, and hears the party's petition over lemonade.
