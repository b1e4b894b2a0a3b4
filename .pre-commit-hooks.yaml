- id: verispmd-prove
  name: prove sharding rules
  entry: verispmd prove --quiet --if-any
  language: python
  files: (^|/|_)rules\.py$|(^|/)spmd_rules/[^/]*\.cc$
  exclude: (^|/)test_[^/]*$
  require_serial: true
- id: verispmd-check
  name: check sharding claims
  entry: verispmd check --quiet
  language: python
  files: \.claims\.jsonl?$
  require_serial: true
