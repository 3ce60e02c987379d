# For building without root, or where apt's packages do not fit. ./dev uses it by itself there.
name: caffeine
channels:
  - conda-forge
  - nodefaults
dependencies:
  - c-compiler
  - cxx-compiler
  - binutils
  - ccache
  - cmake
  - make
  - ninja
  - pkg-config
  - python
  - pip
  - pytest
  - pytest-cov
  - setuptools
  - wheel
  - matplotlib-base
  - nodejs  # Its npm brings Chart.js.
  - antlr=4.13.1
  - antlr-cpp-runtime=4.13.1
  - libboost-devel
  - cadical
  - cli11
  - doctest
  - fmt=11
  - gtest
  - nlohmann_json
  - pcre2
  - pugixml
  - libsqlite
  - libutf8proc
  - sqlitecpp
  - tomlplusplus
  - xxhash
  - yaml-cpp
  - zlib
