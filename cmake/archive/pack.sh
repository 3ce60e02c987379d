#!/usr/bin/env bash
# usage, in the build folder: pack.sh NAME DOCUMENTS
# Makes NAME.tar.gz, which unpacks as the folder NAME and has its manual in NAME/DOCUMENTS,
# and a wheel with the same programs.
set -euo pipefail

name=$1
stage=$(mktemp -d "$PWD/stage.XXXXXX")
trap 'rm -rf "$stage"' EXIT

for component in common static; do
  cmake --install . --component $component --prefix "$stage/$name" --strip >/dev/null
done

notices=$stage/$name/$2/third-party
mapfile -t packages < <(find "$notices" -maxdepth 1 -type f -printf '%f\n')
dpkg-query --show --showformat '${Package} is built from Debian source ${source:Package}=${source:Version}\n' \
  "${packages[@]}" >"$notices/SOURCES"

tar --create --gzip --file "$name.tar.gz" --directory "$stage" \
  --sort=name --owner=0 --group=0 --numeric-owner --mode=a+rX,go-w "$name"
echo "The archive is $PWD/$name.tar.gz"
python3 "$(dirname "$0")/make_wheel.py" "$stage/$name" "$stage/$name/$2"
