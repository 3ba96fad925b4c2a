#!/usr/bin/env bash
# Build for the GPU at hand, run the GPU tests and compute-sanitizer, and print the speed table.
# It needs no network and no corpus. The build goes to a temporary folder.
set -euo pipefail
cd "$(dirname "$0")/.."

site=$(mktemp -d)
trap 'rm -rf "$site"' EXIT
CUDAARCHS=native python3 -m pip install --quiet --no-index --no-deps --no-build-isolation \
  --target "$site" --config-settings cmake.define.FACTSUM_CUDA=ON .
export PYTHONPATH="$site${PYTHONPATH:+:$PYTHONPATH}" PYTHONUNBUFFERED=1 FACTSUM_REQUIRE_CUDA=1
# Not tests/conftest.py, which imports what only the other tests need.
export PYTEST_DISABLE_PLUGIN_AUTOLOAD=1
tests=(python3 -m pytest --quiet --tb=short -p no:cacheprovider --confcutdir tests/cuda tests/cuda)

failed=0
"${tests[@]}" || failed=1
for tool in memcheck racecheck synccheck initcheck; do
  FACTSUM_SMALL_TESTS=1 compute-sanitizer --tool $tool --error-exitcode 1 --print-limit 5 \
    "${tests[@]}" -k "not torch" >"$site/$tool.log" 2>&1 || { failed=1; head -40 "$site/$tool.log"; }
  echo "$tool: $(tail -2 "$site/$tool.log" | tr '\n' ' ')"
done
python3 benchmarks/gpu_table.py
echo "$SECONDS s in all"
exit $failed
