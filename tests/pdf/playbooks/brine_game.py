"""A game with playbooks and catalogues. Every word that starts with SECRET is the GM's alone."""

from helpers import project

RULES = """
title: Brine
values: {strong: 10}
layout:
  decks:
    basics: {rules: [defy]}
    beasts: {catalogue: beasts}
    big: {catalogue: beasts, where: bonus > 0}
    mimics: {catalogue: beasts, where: weakness == "SECRETFIRE"}
    plots: {catalogue: plots, title: SECRETDECK}
scales:
  look: [gaunt, inked, scarred, salty, elegant, ragged, hulking, wiry, burnt, pale, grim, old, tall]
  basic: [defy]
  gear: [harpoon, lantern]
  book: [hunter, witch]
records:
  move:
    fields:
      name: text
      book: {type: book, layout: {as: hidden}}
      text: markdown
      catch: {type: text, secret: true}
      uses: {type: 0..2, default: 0, layout: {as: pips}}
  job:
    fields:
      name: text
      size: {type: 4..8, default: 6, layout: {as: hidden}}
      done: {type: 0..8, default: 0, layout: {segments: size}}
      left: {is: size - done}
  beast:
    fields:
      name: text
      strength: {type: 1..20, default: 10}
      bonus: {is: floor((strength - 10) / 2), layout: {signed: true}}
      traits: markdown
      weakness: {type: text, secret: true}
      hoard: {type: 0.., default: 0, secret: true}
      worth: {is: hoard + 7000}
      copies: {type: 0..9, default: 1}
  sailor:
    layout: {sheet: false, starting: true}
    fields:
      name: text
      look: {list: look, layout: {note: "Choose `calc: 1 + 1`."}}
      grit: {type: 0..4, default: 0, layout: {column: 1/2, section: Stats}}
      luck: {type: 0..2, default: 2, layout: {starting: false}}
      guard: {is: 40 + grit}
      debt: {type: 0.., default: 5000, secret: true}
      dread: {is: debt + 111}
      busy: {is: 600 + count(jobs)}
      stress: {type: 0..6, default: 0, layout: {as: track, group: 3}}
      harm: {type: 0..4, default: 0, layout: {as: clock}}
      vow: {type: 0..16, default: 0, layout: {ticks: 4}}
      gear: {list: gear, layout: {texts: {harpoon: "*Barbed* and tarred."}, lines: 1}}
      moves: {list: move, layout: {column: 1/2, catalogue: moves}}
      basics: {list: basic, layout: {as: checklist}}
      cursed:
        type: flag
        description: The sea knows your name, and whenever you miss on the water it **whispers**.
      jobs: {list: job, layout: {column: 1, across: 3}}
  hunter:
    extends: sailor
    label: The Hunter
    fields:
      grit: {default: 2}
      moves: {default: [moves.dead_eye, moves.pact], layout: {where: book == "hunter"}}
      story: {type: markdown, layout: {lines: 2}}
catalogues:
  moves:
    record: move
    items:
      dead_eye: {name: Dead Eye, book: hunter, text: Throw **unseen**., catch: SECRETCATCH}
      sea_legs: {name: Sea Legs, book: hunter, text: You never <b>slip</b>.}
      hex: {name: Hex, book: witch, text: "Name a [[rites|foe]].\\n\\n### Spit"}
      pact: {name: SECRETPACT, book: hunter, text: SECRETTERMS, secret: true}
  beasts:
    record: beast
    items:
      shark:
        {name: Shark, strength: 14, traits: "**Frenzy.** <i>Bites</i>.", weakness: SECRETFIRE,
         hoard: 123, copies: 3}
      gull: {name: Gull, strength: 3}
      dodo: {name: Dodo, copies: 0}
      mimic: {name: SECRETBEAST, strength: 20, secret: true}
  plots:
    record: beast
    secret: true
    items: {one: {name: SECRETPLOT}}
rules:
  defy:
    title: Defy the Deep
    text: Roll 2d6 + Grit.
    inputs: {grit: 0..4}
    steps: [total = 2d6 + grit]
    outcomes:
      strong_hit: {when: total >= strong, text: You do it.}
      weak_hit: {when: total >= 7, text: It *costs* you.}
      miss: {text: The sea takes something.}
"""
CAMPAIGN = """
title: Gale
values: {strong: 11}
cast:
  ana:
    type: hunter
    name: Ana
    look: [tall]
    grit: 3
    stress: 4
    harm: 3
    vow: 6
    gear: [lantern]
    moves: {legs: {like: moves.sea_legs, uses: 1}, hex: moves.hex}
    cursed: true
    story: Born on a **whaler**.
    jobs:
      boat: {name: Boat, size: 4, done: 1}
      plot: {name: SECRETJOB, secret: true}
"""
CAST = "cast content/campaigns/gale.yaml ana"


def brine(folder, rules=RULES, page=""):
    files = {"rules.yaml": rules, "index.md": f"# Brine\n\n{page}", "campaigns/gale.yaml": CAMPAIGN}
    files["rites.md"] = "# Rites"
    return project(folder, {f"content/{name}": text for name, text in files.items()})
