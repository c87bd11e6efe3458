name: Pig Wrestling
rules: contest
cr: 9
goal: Pin a greased pig in a muddy pen, and do it faster than the miller's sons.

game: pig wrestling
team_size: 2
opposition:
  - {name: Big Tam, team: The miller's sons, level: 9, cmb: 9, cmd: 21, abilities: {str: 16, con: 14}, skills: {Acrobatics: 2}}
  - {name: Little Tam, team: The miller's sons, level: 9, cmb: 7, cmd: 20, abilities: {str: 12, dex: 16}, skills: {Acrobatics: 12}}
benefit: The winners keep the pig.
