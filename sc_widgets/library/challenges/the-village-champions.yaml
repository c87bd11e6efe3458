name: The Village Champions
rules: hit-points
level: 3
goal: One ball, one muddy field and hardly any rules. The local side has never lost.

complexity: drama
type: physical
period: 5 minutes
primary_skills: [Athletics, Endurance]
benefit: The party is carried to the inn shoulder high.
penalty: The party is left face down in the mud.
