# A change to the facts makes other files stale, so each hook reads all that the configuration includes.
- id: factsum-check
  name: factsum check
  description: Report values that no longer agree with their facts.
  entry: factsum check
  language: python
  pass_filenames: false
  always_run: true

- id: factsum-fix
  name: factsum fix
  description: Rewrite values that no longer agree with their facts.
  entry: factsum fix
  language: python
  pass_filenames: false
  always_run: true
