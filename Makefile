PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
READY := $(VENV)/.ready
# Stealing keeps a file's tests on one worker for longest, so few fixtures are built twice.
PYTEST := $(BIN)/pytest -n auto --dist worksteal

.PHONY: site manual manual-pictures test quick lint installed mutation pdf-ua epubcheck bench same-output bench-against

site: $(READY)
	$(BIN)/rulewright build

# On the site, a link out of docs/ would be dead, and a mention of `calc:` would be worked out.
FOR_THE_SITE := -e 's,\[([^]]+)\]\(\.\./(content|templates|tests)/[^)]*\),\1,g' \
	-e 's,`calc:`,<code>calc:</code>,g'

manual: $(READY)
	rm -rf build/manual/content
	mkdir -p build/manual
	cp -R docs build/manual/content
	mv build/manual/content/manual.yml build/manual/mkdocs.yml
	for page in docs/*.md; do sed -E $(FOR_THE_SITE) $$page >build/manual/content/$${page#docs/}; done
	$(BIN)/rulewright check --strict build/manual
	$(BIN)/rulewright build --no-pdf build/manual

manual-pictures: $(READY)
	$(BIN)/python tests/manual_pictures.py

test: $(READY)
	$(PYTEST)

quick: $(READY)
	$(PYTEST) -m "not slow"

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

installed:
	PYTHON=$(PYTHON) bash tests/installed.sh

mutation: $(READY)
	$(BIN)/python tests/mutation.py

epubcheck: $(READY)
	EPUBCHECK_GAMES=1 $(BIN)/pytest tests/epub -k test_epubcheck

pdf-ua: site
	test -d build/verapdf || micromamba create --yes --quiet --prefix ./build/verapdf --channel conda-forge verapdf
	micromamba run --prefix ./build/verapdf verapdf --flavour ua1 --format text --recurse site

# Installed code has its bytecode compiled, so the checkout's is too.
bench: $(READY)
	$(BIN)/pip install --quiet --editable ".[bench]"
	$(BIN)/python -m compileall -q generator
	$(BIN)/python benchmarks/odds.py
	$(BIN)/python benchmarks/replay.py
	$(BIN)/python benchmarks/campaign.py
	$(BIN)/python benchmarks/catalogues.py
	$(BIN)/python benchmarks/embed.py
	$(BIN)/python benchmarks/search.py
	$(BIN)/python benchmarks/builds.py
	$(BIN)/python benchmarks/preview.py
	$(BIN)/python benchmarks/book_length.py
	$(BIN)/python benchmarks/holes.py

# BASE is a revision, or the folder of a checkout. PARTS, KEEP and RUNS may be left out.
AGAINST = $(or $(BASE),$(error Say what to compare with: BASE=REVISION)) $(PARTS) $(KEEP:%=--keep %)

same-output: $(READY)
	$(BIN)/python benchmarks/same_output.py $(AGAINST)

bench-against: $(READY)
	$(BIN)/pip install --quiet --editable ".[bench]"
	$(BIN)/python benchmarks/against.py $(AGAINST) $(RUNS:%=--runs %)

$(READY): pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --editable ".[dev]"
	touch $@
