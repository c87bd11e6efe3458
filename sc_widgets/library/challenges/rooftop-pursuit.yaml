name: Rooftop Pursuit
rules: tally
level: 2
goal: A courier is off across the tiles with the only copy of the ledger. Run her down.

successes: 5
failures: 3
skills:
  Athletics: {opposed: 2}
  Acrobatics: 13
  Perception: {dc: 14, roll: advantage}
  Investigation: 13
  Streetwise: 11
max_successes: 2
reveal: [limits, skills]
foes: [The courier, Her lookout]
xp: 200
benefit: She runs out of roof, and hands the ledger over.
penalty: She drops into the market crowd and is gone.
notes: Streetwise is a custom skill here. Anyone without it rolls at +0.
