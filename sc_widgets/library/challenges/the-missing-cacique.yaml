name: The Missing Cacique
rules: breakthroughs
level: 1
goal: The cacique has been snatched, and is still somewhere in the city. Find out where.

breakthroughs: 5
setbacks: 4
skills: [Analysis, Influence, Deception, Perception, Stealth, Thievery]
two_skills: true
targets: {low: 16, medium: 21, high: 26}
benefit: The trail ends at a disused warehouse, with the cacique alive inside.
penalty: The kidnappers slip out of the city with their captive.
notes: Analysis, Influence and Deception are not 4th edition skills. Add them to the sheets of those who have them.
