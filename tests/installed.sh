#!/usr/bin/env bash
# Installs the last commit from a wheel and from a git URL, each in a clean environment outside
# the checkout, and builds a project with each, and then as its workflow would.
# PYTHON chooses the interpreter.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
# Most of an install's time goes on compiling modules that are never imported.
export PIP_COMPILE=false
unset PYTHONDONTWRITEBYTECODE
# The installs are compared, so a commit made meanwhile must not come between them.
git clone --quiet --bare "$checkout" repository

# Takes the environment's name, and then the arguments of `rulewright new`.
builds() {
    local name=$1
    shift
    LC_ALL=C "$name/bin/rulewright" new "$name-game" "$@"
    LC_ALL=C "$name/bin/rulewright" build "$name-game"
    for file in .gitignore .github/workflows/pages.yml site/index.html site/pdf/rulebook.pdf \
        site/assets/rulewright/fonts/SourceSerif4-LICENSE.txt; do
        test -s "$name-game/$file" || { echo "The $name install made no $file" >&2; exit 1; }
    done
    "$name/bin/rulewright" --version
}

"${PYTHON:-python3}" -m venv wheel
git clone --quiet repository source
wheel/bin/pip wheel --quiet --no-deps --wheel-dir dist ./source
rm -rf source
wheel/bin/pip install --quiet dist/*.whl
builds wheel --from spindrift

"${PYTHON:-python3}" -m venv git
git/bin/pip install --quiet "git+file://$scratch/repository"
builds git

# Every kind of install must put the same wheel in a new project, so one trial of it serves for all.
git clone --quiet repository source
git/bin/pip install --quiet --editable ./source
git/bin/rulewright new editable-game
rm -rf source
cmp wheel-game/.github/*.whl git-game/.github/*.whl
cmp wheel-game/.github/*.whl editable-game/.github/*.whl

"${PYTHON:-python3}" -m venv runner
cd editable-game
PATH="$scratch/runner/bin:$PATH" SITE_URL=https://example.org/game bash -ec \
    "$(sed -En 's/^ *- run: (pip|rulewright) /\1 /p' .github/workflows/pages.yml)"
test -s site/pdf/rulebook.pdf
grep -q https://example.org/game/index.html site/sitemap.xml
