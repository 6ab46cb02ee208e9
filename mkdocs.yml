# `rulewright build` writes this file. It gives plain `mkdocs` and `zensical` the same look.
INHERIT: build/defaults.yml

site_name: Rulewright
site_description: One whole game and five games' relationship rules, with exact odds, worked examples and sheets.
docs_dir: build/pages
