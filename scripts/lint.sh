#!/usr/bin/env bash
# Every linter and type checker, run by `./dev lint`. With --fix, the formatters rewrite the files.
set -euo pipefail

files() { git ls-files --cached --others --exclude-standard -- "$@"; }
mapfile -t cpp < <(files '*.cpp' '*.hpp' '*.c')
mapfile -t shell < <(files '*.sh' '*.bash' dev .ci/run tests/fuzz/run)
mapfile -t python < <(files '*.py' ':!tests')

if [[ ${1:-} == --fix ]]; then
  clang-format-19 -i "${cpp[@]}"
  ruff format --quiet .
  ruff check --fix-only --quiet .
fi

status=0
check() {
  echo "lint: $1"
  "$@" || status=1
}
check clang-format-19 --dry-run --Werror "${cpp[@]}"
check shellcheck --external-sources "${shell[@]}"
check ruff check --quiet .
check ruff format --check --quiet .
check mypy --strict "${python[@]}"
check eslint --max-warnings 0 .
check tsc
check scripts/tidy.py "$CAFFEINE_BUILD"
exit $status
