name: Wit on the Gallows
rules: hit-points
level: 6
goal: The rope is tightening. Only the queen can stop it, and she spares those who amuse her.

complexity: action
type: social
primary_skills: [Bluff, Endurance]
benefit: The queen laughs and lifts a finger. The rope goes slack.
penalty: The queen looks away, and the hangman leans on the rope.
