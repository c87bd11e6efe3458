name: The Sinking Ceiling
rules: hit-points
level: 10
goal: Mummies close in and the roof grinds lower. The way to halt it is written on the walls, if anyone can read them.

complexity: action
type: mental
primary_skills: [History, Perception]
benefit: The right stones are pressed, and the roof shudders to a stop.
penalty: The roof comes down on the living and the dead alike.
