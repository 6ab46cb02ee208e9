# Mutants that nothing published would show, by game: the mutated line, and why.
cohort:
  "dice: {type: 1..11, label: Dice spent}": &refused_anyway A require refuses that many dice either way.
  "dice: {type: 1..11, label: Dice given}": *refused_anyway
  "players: {type: 2.., default: 5, label: Player characters, layout: {section: The table, width: 1/4}}": &unprinted >-
    A starting number that the game leaves to the group. A blank sheet has room to write it, and no example relies on it.
  "default: 1": *unprinted
favor:
  "pouches: {type: 0.., default: 1, layout: {width: 1/5}}": *unprinted
  '- factions += 2 if other.kind == "faction" else 0': The count is only compared with none.
  "dice: {type: -5..11, label: Dice before the state}": &wider It lets one more input be asked about.
  '- friends += 1 if other.state != "good" else 0': &same_pairs >-
    Just the same characters pass: those with one friend, one enemy and nobody else.
  '- enemies += 1 if other.state != "unfriendly" else 0': *same_pairs
ideals:
  "die: {type: 0.., default: 1, label: Action die}": &unread A miss sets it before any rule reads it.
  "target: {type: 0.., default: 1}": *unread
  "default: 1": *unprinted
  "kept: {type: 1.., label: Kept die}": It shuts out 0, which no roll or action passes to this rule.
  "- if: less > 1": No penalty is 1.
  "die: &action_die {type: 2..21, label: Action die}": *wider
spindrift:
  "when: die <= rating and not top_face": The equal case is taken first.
  "- strengthens = net >= 0": With no mark left there is no roll, in either direction.
  "seasons: {type: 1..41, default: 1}": *wider
  "tests: {type: 1..11, label: Tests in the season}": *wider
winterpost:
  "price: {type: 1..21, label: Pence}": &roomier It lets a spreadsheet hold a number that no row has.
  "nerve: 0..11": *roomier
  "snow: {type: 0..2, layout: {as: hidden}}": *roomier
  "copies: {type: 1..5, layout: {as: hidden}}": *roomier
  "coat: {type: 1..2, default: 1, layout: {width: 1/2}}": It shuts out 0, which no rule or playbook gives.
  "total: {type: 2..10, label: The mate's total}": No grade makes that total a fall, so a require refuses it.
