# Mutants that change no result of the rules as written, by game: the mutated line, and why.
cohort:
  "dice: {type: 1..11, label: Dice spent}": &refused_anyway A require refuses that many dice either way.
  "dice: {type: 1..11, label: Dice given}": *refused_anyway
favor:
  '- factions += 2 if other.kind == "faction" else 0': The count is only compared with none.
  "dice: {type: -5..11, label: Dice before the state}": &wider It lets one more input be asked about.
  '- friends += 1 if other.state != "good" else 0': &same_pairs >-
    Just the same characters pass: those with one friend, one enemy and nobody else.
  '- enemies += 1 if other.state != "unfriendly" else 0': *same_pairs
ideals:
  "die: {type: 0.., default: 1, label: Action die}": &unread A miss sets it before any rule reads it.
  "target: {type: 0.., default: 1}": *unread
  "kept: {type: 1.., label: Kept die}": &never_zero It shuts out 0, which no roll or action passes to this rule.
  "target: 1..": *never_zero
  "- if: less > 1": No penalty is 1.
  "die: &action_die {type: 2..21, label: Action die}": *wider
  "target: &target 1..21": *wider
spindrift:
  "when: die <= rating and not top_face": The equal case is taken first.
  "- strengthens = net >= 0": With no mark left there is no roll, in either direction.
  "tests: {type: 1..11, label: Tests each season}": *wider
  "seasons: {type: 1..41, default: 1}": *wider
  "tests: {type: 1..11, label: Tests in the season}": *wider
winterpost:
  "price: {type: 1..21, label: Pence}": &roomier It lets a spreadsheet hold a number that no row has.
  "grade: &grade 6..13": *roomier
  "nerve: 0..11": *roomier
  "snow: {type: 0..2, layout: {as: hidden}}": *roomier
  "copies: {type: 1..5, layout: {as: hidden}}": *roomier
  "total: {type: 2..10, label: The mate's total}": No grade makes that total a fall, so a require refuses it.
