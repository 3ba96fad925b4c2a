#!/usr/bin/env bash
# Build WebEdit and RotoEdit in a folder, train the four models on each, and print the tables.
# It takes about three hours on one core. What is already there is not made again.
set -euo pipefail
folder=${1:?usage: editing_table.sh FOLDER}

table() {
  local data=$folder/$1 corpus=$2 drafts=$3 steps=$4 models=()
  [ -d "$data" ] ||
    factsum make-edits "$FACTSUM_DATA/editing/$corpus" -o "$data" --recipe paper --drafts "$drafts"
  awk 'NR % 10 == 0' "$data/valid.jsonl" >"$data/tenth.jsonl"
  for name in table-to-text text-to-text encdec-editor facteditor; do
    local options=(--steps "$steps" --batch-size 64 --threads 1)
    [ $name = facteditor ] || options+=(--baseline $name)
    [ ! -d "$data/$name" ] || options+=(--resume)
    factsum train editor "$data/train.jsonl" --valid "$data/tenth.jsonl" -o "$data/$name" "${options[@]}"
    models+=(--model "$data/$name")
  done
  factsum evaluate "$data/test.jsonl" "${models[@]}" --threads 1
  awk 'NR % 20 == 0' "$data/test.jsonl" | sed -E 's/"group": "[a-z]*"/"group": ""/' >"$data/timed.jsonl"
  factsum evaluate "$data/timed.jsonl" "${models[@]}" --threads 1
  factsum evaluate "$data/timed.jsonl" --model "$data/facteditor" --backend torch --threads 1
}

table webedit webnlg_enriched_v1.6.tar.xz 30 3600
table rotoedit rotowire.tar.xz 4 1500
