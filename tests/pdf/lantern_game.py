"""A small game with a field of every type, and no layout hints but for its cards."""

RULES = """
title: Lantern
values: {burn: 7}
layout:
  decks:
    omens: {table: omens}
scales:
  light: [dark, dim, bright]
records:
  oath:
    fields:
      sworn_to: text
      weight: 1..20
      kept: {type: 0.., default: 0, layout: {mark: ✓}}
      broken: {type: 0.., default: 0, layout: {mark: ×}}
  keeper:
    layout: {reminder: "A lamp burns for `calc: burn` hours."}
    fields:
      name: text
      wits: {type: 0..4, default: 2}
      oil: {type: 0..99, default: 12}
      light: {type: light, default: dim}
      sworn: flag
      gear: {list: text}
      oaths: {list: oath}
      fear: {type: text, secret: true}
      notes: text
  charm:
    layout: {card: poker}
    fields:
      name: text
      power: text
      curse: {type: text, layout: {back: true}}
  token:
    layout: {card: poker}
    fields:
      name: text
tables:
  omens:
    roll: d4
    rows: {1-2: A cold draught., 3: Moths gather., 4: The flame turns blue.}
glossary:
  Wick: {text: What burns., except: Hackney Wick}
"""


def game(cast="", rules=RULES):
    """The project's files. `cast` is one member to a line."""
    files = {"content/rules.yaml": rules, "content/index.md": "# Lantern\n\nA game.\n"}
    if cast:
        members = "".join(f"  {line}\n" for line in cast.splitlines())
        files["content/campaigns/night.yaml"] = f"title: Night\ncast:\n{members}"
    return files


CAST = "cast content/campaigns/night.yaml"
