name: Chess with the Reaper
rules: hit-points
level: 20
goal: Death has set out the pieces, and the stake is a soul.

complexity: drama
type: mental
period: 15 minutes
primary_skills: [History, Insight]
damage: {primary: 3d8+8}
xp: 2800
benefit: Death tips over his king and leaves empty-handed.
penalty: Checkmate. Death collects.
notes: The XP and the primary damage are the published example's, not the tables'.
