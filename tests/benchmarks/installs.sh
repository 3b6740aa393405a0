#!/usr/bin/env bash
# Install every way that a user might, outside the checkout, and play, simulate and replay.
# Usage: installs.sh [PYTHON...]   Needs uv, and takes the committed state of the repository.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
git clone -q "$root" source
export RUMMY_HOME=$work/home

check() {  # Label, the build expected, then the install command.
  local label=$1 build=$2
  shift 2
  "$@" >install.log 2>&1 || { cat install.log; exit 1; }
  env/bin/rummy --version | grep -qF "($build)"
  rm -rf games played.rummy
  echo draw | env/bin/rummy hard --seed 1 --save played.rummy >/dev/null
  env/bin/rummy simulate expert@20 vs easy --games 4 --jobs 2 --seed 1 --target 1 --save games >/dev/null
  env/bin/rummy replay played.rummy games/* >/dev/null
  echo "ok: $label, $build, games $(cat games/* | cksum)"
  rm -rf env
}

(($#)) || set -- python3.11 python3.12 python3.13 python3.14
for python in "$@"; do
  version=$("$python" --version)
  rm -rf dist
  uv build -q --python "$python" --out-dir dist source >/dev/null 2>&1
  for origin in dist/*.whl dist/*.tar.gz "git+file://$work/source"; do
    for compiler in "${CC:-cc}" false; do
      build=compiled
      [[ $compiler == false && $origin != *.whl ]] && build="pure Python"
      label="$version, ${origin##*/}, CC=$compiler"
      "$python" -m venv env
      check "$label, pip" "$build" env CC="$compiler" env/bin/pip install --no-cache-dir "$origin"
      uv venv -q --python "$python" env
      check "$label, uv" "$build" env CC="$compiler" uv pip install --no-cache --python env "$origin"
    done
  done
done
