"""The stated limits on files, expressions, dice and work. docs/limits.md lists them."""

FILE_BYTES = 10_000_000
YAML_DEPTH = 60
# Counted with aliases expanded: a few hundred bytes of them can stand for millions.
YAML_VALUES = 1_000_000
# A sheet's rows times its columns, with the empty cells between.
SHEET_CELLS = 2_000_000
SHEET_COLUMNS = 16_384
# Unpacked, and with repeated cells and texts written out.
WORKBOOK_BYTES = 50_000_000
NOTES_BYTES = 50_000_000

EXPRESSION_DEPTH = 100
EXPRESSION_TOKENS = 2_000
LOOPS = 500
CALL_DEPTH = 20
NUMBER_DIGITS = 30
LIST_DEPTH = 4
LIST_ITEMS = 10_000
CATALOGUE_ENTRIES = 20_000
# How often one derived field may use others, at any depth.
DERIVATIONS = 500
TEXT_LENGTH = 100_000

DICE = 1_000
SIDES = 10_000
# In a `dice` field: its characters, and the faces of all the dice that some are kept from.
ROLL_LENGTH = 100
KEPT_FACES = 2_000
EXPLODE_LIMIT = 100
REPEATS = 10_000
STEPS_PLAYED = 200_000
# How often one blank may roll on a table, and how many rolls on tables one result may take.
TABLE_COUNT = 100
TABLE_ROLLS = 5_000
# The different ways to reach a table among those that roll on one another.
TABLE_CIRCLES = 200

STATES = 500_000
# One unit is about one state taken through one step.
WORK = 4_000_000
# What odds spend on looking for faults in the steps that they don't depend on.
SIDE_WORK = 1_000_000
CLAIM_CASES = 100_000
# Where a claim's cases have no end, how many it tries.
CLAIM_TRIES = 5_000
# What one argument about all inputs at once may take: operations followed, and the solver's units.
PROOF_STEPS = 50_000
PROOF_WORK = 3_000_000
# What `check` spends on one rule: every case if there are few enough, or else the edges.
CHECK_CASES = 2_000
CHECK_EDGES = 200
CHECK_WORK = 200_000
# The cases of one rule that `diff` compares and `export` lists.
SURVEY_CASES = 400
# What a recap spends on all of its risks, and on one that the game doesn't list.
RECAP_WORK = 400_000
RISK_WORK = 20_000
TABLE_CELLS = 5_000
STRATEGY_LINES = 200
DECK_CARDS = 1_000

# A list inside a list is two levels deeper: the list and its item.
PAGE_DEPTH = 40
# The paragraphs, items, tables and the like that `![[...]]` may bring into one page.
EMBEDDED_PARTS = 20_000

# An explore block's combinations of inputs that its rule can tell apart, and their results.
EXPLORE_CASES = 20_000
EXPLORE_RESULTS = 100_000
# How many combinations the controls and picks that the author didn't list may bring it to.
EXPLORE_UNASKED = 2_000
# A longer catalogue is no list to pick from.
EXPLORE_PICKS = 2_000
EXPLORE_BYTES = 500_000
EXPLORE_FILE_BYTES = 2_000_000
# What a first visit stores of all explorers' files. The rest are kept as they are used.
OFFLINE_EXPLORER_BYTES = 20_000_000
# On paper, a longer table changes one input at a time.
EXPLORE_ROWS = 60
