messages:
  # From the banner to the first room.
  login-bad-name: "A name is one word of 3 to 16 letters, A to Z."
  login-unknown-name: "No one is called {name}. To make a character, type one word of 3 to 16 letters."
  login-reserved-name: "That word is reserved. Please choose another name."
  login-instructions: "Type your name, or a new one to begin."
  login-not-resumed: "{name} could not be put back. Please log in again."
  login-resumed: "The game is back, as it was last saved."
  login-name-prompt: "Name:"
  login-damaged-record: "{name}'s record is damaged. It has been kept as it is; please ask an admin."
  login-store-unavailable: "Characters can't be read just now. Please try again in a moment."
  login-goodbye: "Goodbye."
  login-password-prompt: "Password:"
  login-name-is-taken: "If you are new, {name} is taken: connect again with another name."
  login-too-many-tries: "Too many wrong passwords. Goodbye."
  login-welcome: "Welcome, {name}. `help` lists the commands."
  login-replaced: "Someone has logged in as you from elsewhere. Goodbye."
  login-reconnected: "You take up where you left off."

  # Passwords.
  password-choose-prompt: "Choose a password:"
  new-password-not-utf-8: "Your client did not send that in UTF-8, so some of its characters were lost. Set it to UTF-8, or use only ASCII characters."
  password-length: "A password has {shortest} to {longest} characters."
  password-repeat-prompt: "Repeat the password:"
  passwords-differ: "Those did not match."
  wrong-password-not-utf-8: "Your client did not send that in UTF-8, so some of its characters were lost. If your password was chosen so, ask an admin to reset it."
  wrong-password: "Wrong password."
  wrong-password-no-change: "{reason} Nothing has changed."

  # Connections that are closed for not playing.
  game-full: "The game is full. Please try again in a few minutes."
  idle-too-long: "You have been idle a long while. Goodbye for now."
  login-too-slow: "That took too long. Please connect again."
