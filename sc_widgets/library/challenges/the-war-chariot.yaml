name: The War Chariot
rules: hit-points
level: 12
goal: The dead are two days' march away. A barn full of scrap might yet become something to ride them down with.

complexity: montage
type: mental
period: 2 hours
limit: 48 hours
primary_skills: [Thievery]
benefit: The party has a war chariot when the zombies come.
penalty: It collapses on its builders as the first zombies reach the fence.
