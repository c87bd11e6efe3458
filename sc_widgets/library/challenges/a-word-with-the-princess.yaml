name: A Word with the Princess
rules: hit-points
level: 8
goal: The princess must learn that she is loved, and the king and queen must suspect nothing.

complexity: drama
type: social
period: 30 minutes
primary_skills: [Diplomacy, Stealth]
benefit: She understands, and her parents are none the wiser.
penalty: The whole court hears of it, starting with her father.
