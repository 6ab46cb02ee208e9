"""A project with no front page, whose readers have to find their way."""

MARSH = {
    "mkdocs.yml": """
        site_name: Marsh & <Moor>
        docs_dir: build/pages
        plugins: [search, tags]
        exclude_docs: notes/scrap.md
    """,
    "content/fen/rules.yaml": """
        title: Fen
        records:
          wader: {fields: {name: text, grit: 0..4, pocket: text}}
          beast: {fields: {name: text, habit: text}}
        catalogues:
          beasts:
            record: beast
            items:
              heron: {name: Grey heron, habit: Stands in the shallows.}
              kelpie: {name: XSECRETentry, habit: XSECREThabit, secret: true}
        rules:
          wade:
            title: Wading
            text: Roll two dice to cross deep water.
            steps: [total = 2d6]
            outcomes:
              across: {when: total >= 7, text: You reach the bank.}
              sunk: {text: You lose a boot.}
          shiver:
            title: Catching a chill
            steps: [result = d4]
        glossary:
          Tension: How near the fen is to waking.
          Épée: A thin sword.
    """,
    "content/fen/index.md": "# Fen\n\nTension, tension and more tension. A mention of wading.\n",
    "content/fen/play.md": """
        # Playing

        FILLER

        ## Water

        ```rule
        name: wade
        ```

        ## Tension

        ```example
        rule: shiver
        dice: [3]
        story: Old Perpetua sneezes.
        ```

        ```odds
        dice: 2d6
        ```

        ```sheet
        record: wader
        ```

        Each splash raises it by one.

        !!! secret
            XSECRETbox

        ## Mention `<img src=x onerror=alert(1)>`

        Write `<b>bold</b>` or `</script>` on the Straße. 沼地を渡る規則。 Ёлка.

        ## Thanks {: data-search-exclude="true" }

        To Quillon.

        FILLER
    """.replace("FILLER", "\n\n        ".join(["The reeds go on."] * 30)),
    "content/fen/beasts.md": """
        # Beasts

        ```catalogue
        name: beasts
        ```

        [The map](map.pdf)
    """,
    "content/fen/map.pdf": b"%PDF-1.4\n",
    "content/fen/plot.md": "---\nsecret: true\n---\n# XSECRETpage\n",
    "content/fen/campaigns/spring.yaml": """
        title: Spring
        cast:
          ann: {type: wader, name: Ann, grit: 1}
        sessions:
          - title: Tension
            note: Tension rose, and there was wading.
            events:
              - {note: XSECRETevent, secret: true}
    """,
    "content/moor/rules.yaml": "title: Moor\nrules: {walk: {steps: [result = d6]}}\n",
    "content/moor/index.md": "# Moor\n\n## Tension\n\nThe rope is taut.\n",
    "content/notes/scrap.md": "# Quillon\n",
    "content/notes/hidden.md": "---\nsearch: {exclude: true}\n---\n# Quillon\n",
    **{
        f"content/tale {number}.md": f"# Tale {number}\n\nReeds.\n\n## Night {number}\n\nReeds.\n"
        for number in range(1, 14)
    },
}
