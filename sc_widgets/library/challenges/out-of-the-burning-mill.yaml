name: Out of the Burning Mill
rules: tally
level: 3
goal: The mill is alight, the stairs are gone, and the miller's family is on the top floor.

difficulty: medium
dc: 13
reveal: [limits]
allies: [The miller]
xp: 450
benefit: Everybody is on the grass when the roof falls in.
penalty: The floor gives way. Each character takes 3d6 fire damage on the way out.
