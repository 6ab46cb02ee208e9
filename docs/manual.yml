# The mkdocs.yml of the manual's site, which `make manual` builds. Under that name it would make docs/ a project.
site_name: Rulewright
site_description: The manual of Rulewright, a publishing tool for tabletop role-playing games.
docs_dir: build/pages
strict: true

nav:
  - Welcome: README.md
  - Getting started:
      - installing.md
      - tutorial.md
      - An existing site: existing-site.md
      - datasworn.md
  - Your rules:
      - rules.md
      - expressions.md
      - recipes.md
      - cards-and-choices.md
      - catalogues.md
      - tables.md
      - Checks: checks.md
  - Your text:
      - pages.md
      - blocks.md
      - wording.md
      - languages.md
      - embed.md
  - At the table:
      - campaigns.md
      - playing.md
      - campaign-pages.md
      - changing-rules.md
      - secrets.md
      - campaign-secrets.md
  - Publishing:
      - site.md
      - explore.md
      - search.md
      - print.md
      - playbooks.md
      - books.md
      - printers.md
      - epub.md
  - Reference:
      - settings.md
      - command-line.md
      - limits.md
      - safety.md
  - For programmers:
      - python-api.md
      - architecture.md
      - benchmarks.md
