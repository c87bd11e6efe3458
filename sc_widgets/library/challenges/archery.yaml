name: Archery
rules: contest
cr: 6
goal: Six arrows each at the sheriff's butts. The best score takes the silver arrow.

type: target
teams: 4
party_teams: 2
team_size: singles
scoring_skills: {ranged attack: 12}
cycles: 6
rings:
  - {name: white, points: 1}
  - {name: blue, over: 4, points: 3}
  - {name: red, over: 8, points: 5}
  - {name: gold, over: 12, points: 9}
critical_success: 1
foul: 3
opposition:
  - {name: Warden Sele, level: 6, ranged_attack: 9, abilities: {dex: 17}}
  - {name: Gisbert, level: 6, ranged_attack: 8, abilities: {dex: 15}}
benefit: The silver arrow is worth 200 gp, and comes with a seat at the sheriff's table.
