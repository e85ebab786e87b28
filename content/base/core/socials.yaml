socials:
  applaud: {alone: "{actor} [applaud].", at: "{actor} [applaud] {target}."}
  beckon: {alone: "{actor} [beckon] everyone closer.", at: "{actor} [beckon] {target} closer."}
  blink: {alone: "{actor} [blink].", at: "{actor} [blink] at {target}."}
  blush: {alone: "{actor} [blush].", at: "{actor} [look] at {target} and [blush]."}
  bow: {alone: "{actor} [bow].", at: "{actor} [bow] to {target}."}
  cheer: {alone: "{actor} [cheer]!", at: "{actor} [cheer] {target} on!"}
  chuckle: {alone: "{actor} [chuckle].", at: "{actor} [chuckle] at {target}."}
  clap: {alone: "{actor} [clap] {actor.his} hands.", at: "{actor} [clap] {target} on the back."}
  comfort: {alone: "{actor} [murmur] that all will be well.", at: "{actor} [comfort] {target}."}
  cough: {alone: "{actor} [cough].", at: "{actor} [cough] pointedly at {target}."}
  cry: {alone: "{actor} [burst] into tears.", at: "{actor} [cry] on {target's} shoulder."}
  curtsy: {alone: "{actor} [curtsy].", at: "{actor} [curtsy] to {target}."}
  dance: {alone: "{actor} [dance] a few steps.", at: "{actor} [dance] a ring around {target}."}
  frown: {alone: "{actor} [frown].", at: "{actor} [frown] at {target}."}
  gasp: {alone: "{actor} [gasp].", at: "{actor} [gasp] at {target}."}
  giggle: {alone: "{actor} [giggle].", at: "{actor} [giggle] at {target}."}
  glare: {alone: "{actor} [glare] about.", at: "{actor} [glare] at {target}."}
  greet: {alone: "{actor} [greet] everyone.", at: "{actor} [greet] {target}."}
  grin: {alone: "{actor} [grin].", at: "{actor} [grin] at {target}."}
  groan: {alone: "{actor} [groan].", at: "{actor} [groan] at {target}."}
  growl: {alone: "{actor} [growl].", at: "{actor} [growl] at {target}."}
  hug: {alone: "{actor} [hold] {actor.his} arms wide.", at: "{actor} [hug] {target}."}
  laugh: {alone: "{actor} [laugh].", at: "{actor} [laugh] at {target}."}
  nod: {alone: "{actor} [nod].", at: "{actor} [nod] to {target}."}
  nudge: {alone: "{actor} [fidget].", at: "{actor} [nudge] {target}."}
  pat: {alone: "{actor} [pat] {actor.his} pockets.", at: "{actor} [pat] {target} on the shoulder."}
  point: {alone: "{actor} [point] ahead.", at: "{actor} [point] at {target}."}
  poke: {alone: "{actor} [poke] about.", at: "{actor} [poke] {target}."}
  ponder: {alone: "{actor} [ponder] a while.", at: "{actor} [study] {target} thoughtfully."}
  salute: {alone: "{actor} [salute].", at: "{actor} [salute] {target}."}
  shake: {alone: "{actor} [shake] {actor.his} head.", at: "{actor} [shake] {target's} hand."}
  shiver: {alone: "{actor} [shiver].", at: "{actor} [shiver] at the sight of {target}."}
  shrug: {alone: "{actor} [shrug].", at: "{actor} [shrug] at {target}."}
  sigh: {alone: "{actor} [sigh].", at: "{actor} [sigh] at {target}."}
  smile: {alone: "{actor} [smile].", at: "{actor} [smile] at {target}."}
  smirk: {alone: "{actor} [smirk].", at: "{actor} [smirk] at {target}."}
  stretch: {alone: "{actor} [stretch]."}
  thank: {alone: "{actor} [thank] everyone.", at: "{actor} [thank] {target}."}
  wave: {alone: "{actor} [wave].", at: "{actor} [wave] to {target}."}
  whistle: {alone: "{actor} [whistle] a tune.", at: "{actor} [whistle] to {target}."}
  wince: {alone: "{actor} [wince].", at: "{actor} [wince] for {target}."}
  wink: {alone: "{actor} [wink].", at: "{actor} [wink] at {target}."}
  yawn: {alone: "{actor} [yawn].", at: "{actor} [yawn] at {target}."}
