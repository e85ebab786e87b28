messages:
  # A number with its unit, as it stands inside a refusal.
  amount-coin: "{count} coin"
  amount-coins: "{count} coins"
  amount-rank: "{count} rank"
  amount-ranks: "{count} ranks"
  amount-second: "{count} second"
  amount-seconds: "{count} seconds"
  amount-point: "{count} training point"
  amount-points: "{count} training points"
