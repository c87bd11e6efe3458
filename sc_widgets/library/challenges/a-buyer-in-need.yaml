name: A Buyer in Need
rules: hit-points
level: 1
goal: Somebody in this town wants the party's spare magic trinket badly enough to overpay.

complexity: montage
type: social
period: 4 hours
primary_skills: [Streetwise, Arcana]
dc: 15
benefit: The item sells for 40% of its price.
penalty: Sore feet, slammed doors and no sale.
notes: The DC is the published example's. The formula gives 17.
