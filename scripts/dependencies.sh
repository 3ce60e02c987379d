# shellcheck shell=bash
# `need GROUP...` installs what those jobs lack: from apt where it can, else from conda-forge.

conda_environment=$PWD/.tools/conda
PATH=$PATH:$PWD/.tools/ruff/bin:$PWD/node_modules/.bin

apt_packages() {
  local boost=libboost-dev
  # Debian 12 has Boost 1.74 by default, whose Asio is too old.
  if grep -qsx VERSION_CODENAME=bookworm /etc/os-release; then boost=libboost1.81-dev; fi
  case $1 in
    build)
      echo g++ ccache cmake ninja-build python3 antlr4 libantlr4-runtime-dev uuid-dev "$boost" \
        libsqlitecpp-dev libcadical-dev nlohmann-json3-dev libtomlplusplus-dev libpugixml-dev \
        libcli11-dev libfmt-dev libxxhash-dev zlib1g-dev libjs-chart.js doctest-dev \
        libpcre2-dev libutf8proc-dev libyaml-cpp-dev python3-matplotlib
      ;;
    test)
      echo chromium chromium-driver firefox-esr libgtest-dev pkgconf make \
        python3-pytest python3-pytest-cov python3-pytest-xdist \
        python3-pip python3-setuptools python3-wheel python3-venv
      ;;
    slurm) echo slurmctld slurmd slurm-client munge iproute2 ;;
    lint)
      echo git clang-format-19 clang-tidy-19 shellcheck mypy python3-pytest
      command -v npm >/dev/null || echo npm
      ;;
    bench) echo time ;;
    package) echo dpkg-dev file ;;
    fuzz) echo clang-19 libclang-rt-19-dev ;;
    *)
      echo "dev: there is no group '$1'" >&2
      return 2
      ;;
  esac
}

missing_from_apt() {
  local package
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || echo "$package"
  done
}

# Ubuntu's ANTLR generator does not match its runtime, so only Debian's packages serve.
is_debian() { grep -qsx ID=debian /etc/os-release; }

may_be_root() { ((EUID == 0)) || { command -v sudo >/dev/null && id -nG | grep -qwE 'sudo|wheel|admin'; } || sudo -n true 2>/dev/null; }

install_from_apt() {
  local as_root=()
  ((EUID == 0)) || as_root=(sudo)
  echo "dev: installing with ${as_root[*]:+sudo }apt-get: $*" >&2
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >&2
}

conda_program() { command -v micromamba || command -v mamba || command -v conda; }

use_conda() {
  local conda
  if ! conda=$(conda_program); then
    echo "dev: apt cannot serve here (it takes Debian, and root or sudo for what is missing)." >&2
    echo "dev: put micromamba, mamba or conda on PATH, and environment.yml will be used instead." >&2
    return 1
  fi
  if ! cmp -s environment.yml "$conda_environment/environment.yml"; then
    echo "dev: installing environment.yml into $conda_environment" >&2
    rm -rf "$conda_environment"
    "$conda" env create --yes --quiet --prefix "$conda_environment" --file environment.yml >&2
    PATH=$conda_environment/bin:$PATH npm install --silent --no-save --prefix "$conda_environment" chart.js@3.9.1 >&2
    cp environment.yml "$conda_environment/"
  fi
  export PATH=$conda_environment/bin:$PATH CMAKE_PREFIX_PATH=$conda_environment
  export CC=$conda_environment/bin/cc CXX=$conda_environment/bin/c++
}

# Debian 12 has no ruff, and an ESLint that is too old.
install_linters() {
  local conda
  if ! command -v ruff >/dev/null; then
    echo "dev: installing ruff into .tools/ruff" >&2
    if conda=$(conda_program); then
      "$conda" create --yes --quiet --prefix "$PWD/.tools/ruff" --override-channels -c conda-forge 'ruff=0.16' >&2
    else
      [[ -z $(missing_from_apt python3-venv) ]] || install_from_apt python3-venv
      python3 -m venv .tools/ruff && .tools/ruff/bin/pip install --quiet 'ruff==0.16.*' >&2
    fi
  fi
  if [[ ! node_modules/.package-lock.json -nt package-lock.json ]]; then
    echo "dev: installing ESLint and TypeScript into node_modules" >&2
    npm ci --silent >&2
  fi
}

need() {
  local group packages="" missing=()
  for group in "$@"; do packages+=" $(apt_packages "$group")"; done
  # shellcheck disable=SC2086  # A list of words.
  if is_debian; then mapfile -t missing < <(missing_from_apt $packages); fi
  if [[ -n ${CAFFEINE_CONDA:-} || -d $conda_environment ]] || ! is_debian || { ((${#missing[@]} > 0)) && ! may_be_root; }; then
    use_conda
  elif ((${#missing[@]} > 0)); then
    install_from_apt "${missing[@]}"
  fi
  if [[ " $* " == *" lint "* ]]; then install_linters; fi
}
