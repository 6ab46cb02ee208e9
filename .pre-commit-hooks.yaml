# A change to the rules makes figures stale in pages that didn't change, so no file names are passed.
- id: rulewright-embed
  name: Update Rulewright's figures
  description: Brings the odds, examples and tables in Markdown files up to date with the rules.
  language: python
  entry: rulewright embed
  args: [.]
  pass_filenames: false
  always_run: true
