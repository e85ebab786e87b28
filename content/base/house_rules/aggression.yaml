# Every creature presses and gives ground, and a boss punishes a long stay at one setting.
tables:
  encounters:
    creatures:
      rhythm: [50, 80, 80, 80, 50, 25, 25, 50]
    bosses:
      behavior: [clever]
