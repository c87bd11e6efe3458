name: The Duel at Dawn
rules: hit-points
level: 4
goal: Tomorrow's opponent wins every bout with the same trick. There is one night in which to find the answer.

complexity: montage
type: physical
period: 1 hour
limit: 18 hours
primary_skills: [Endurance, Insight]
benefit: Once in the duel, the opponent must roll again and take the new result.
penalty: Dawn finds the duellist bruised, sleepless and no wiser.
