#!/usr/bin/env bash
# Train FactEditor and EncDecEditor on WebEdit in the paper's own setting, side by side, and compare
# them. Each seed takes an hour of two cores. What is already there is not made again.
set -euo pipefail
data=${1:?usage: editing_unmasked.sh FOLDER [SEED...]}/webedit
shift

[ -d "$data" ] || factsum make-edits "$FACTSUM_DATA/editing/webnlg_enriched_v1.6.tar.xz" -o "$data" \
  --recipe paper --drafts 30
awk 'NR % 10 == 0' "$data/valid.jsonl" >"$data/tenth.jsonl"

# The log of a run is its learning curve.
train() {
  local model=$1 options=(--unmasked --minutes 60 --batch-size 64 --threads 1 "${@:2}")
  [ ! -d "$model" ] || options+=(--resume)
  factsum train editor "$data/train.jsonl" --valid "$data/tenth.jsonl" -o "$model" "${options[@]}" \
    2>&1 | tee -a "$model.log"
}

for seed in "${@:-0}"; do
  ours=$data/unmasked-facteditor-$seed theirs=$data/unmasked-encdec-editor-$seed
  train "$ours" --seed "$seed" &
  train "$theirs" --seed "$seed" --baseline encdec-editor
  wait $!
  factsum evaluate "$data/test.jsonl" --model "$ours" --model "$theirs" --against "$theirs" --threads 1
done
