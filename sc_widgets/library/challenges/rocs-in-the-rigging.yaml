name: Rocs in the Rigging
rules: hit-points
level: 14
goal: Giant birds are tearing at the airship. Keep it flying while the fight rages on deck.

complexity: action
type: physical
primary_skills: [Acrobatics, Nature]
benefit: The ship levels out with its masts still standing.
penalty: The ship ploughs into a mountainside with all hands aboard.
