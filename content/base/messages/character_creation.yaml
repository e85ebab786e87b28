messages:
  # Signing up.
  sign-up-question: "No one is called {name}. Create this character? (yes/no)"
  sign-up-limit: "Too many characters have been made from your address this hour."
  sign-up-name-taken: "Someone else has just taken the name {name}. Please choose another."
  sign-up-world-changed: "The world changed while you were choosing. Please start again."

  # The questions.
  question-with-default-spoken: "{question} Enter means {default}."
  answer-yes-or-no: "Please answer yes or no."
  screen-reader-question: "Do you use a screen reader? (yes/no)"
  race-question: "Which race?"
  calling-question: "Which calling?"
  character-so-far: "You will be {name}, the {race} {calling}. `back` returns to an earlier question."
  statistic-points-left: "You have {points} left. Points that you do not spend now are lost."
  statistic-points-spent: "You have 0 points left."
  statistics-question: "Change any, as in `{first} 70 {second} 74`, or accept?"
  statistic-price: "{points} up to {limit}"
  statistic-price-free: "nothing up to {limit}"
  statistic-prices: "Raising a statistic by one costs {prices}."
  statistics-usage: "Give each statistic with its new value, or just press Enter."
