effects:
  stunned:
    name: stunned
    penalty: 50%
    interrupts: yes
    severe: yes
    begins: "{target} [are] stunned! {target} can still swing, at half strength."
    ends: "{target} [shake] off the stun."
  floored:
    name: knocked down
    floors: yes
    pins: yes
    severe: yes
    begins: "{target} [are] knocked to the ground!"
    ends: "{target} [get] up again."
  disarmed:
    name: disarmed
    disarms: yes
    severe: yes
    begins: "{target} [are] disarmed!"
    ends: "{target} [recover] {target.his} grip."
  blinded:
    name: blinded
    penalty: 25%
    blinds: yes
    wound: yes
    severe: yes
    begins: "{target} [are] blinded!"
    ends: "{target} can see again."
  entangled:
    name: entangled
    penalty: 25%
    pins: yes
    severe: yes
    begins: "{target} [are] held fast!"
    ends: "{target} [pull] free."
  asleep:
    name: asleep
    penalty: 100%
    sleeps: yes
    pins: yes
    interrupts: yes
    begins: "{target} [fall] asleep."
    ends: "{target} [wake]."
  winded:
    name: winded
    swing_time: 30%
    begins: "{target} [gasp] for breath."
    ends: "{target} [get] {target.his} breath back."
  bleeding:
    name: bleeding
    health_per_pulse: -3%
    wound: yes
    begins: "{target} [are] bleeding."
    ends: "{target} [stop] bleeding."
  gushing:
    name: bleeding badly
    health_per_pulse: -7%
    wound: yes
    severe: yes
    begins: "{target} [are] bleeding badly!"
    ends: "{target's} deep wound closes."
  hobbled:
    name: hobbled
    pins: yes
    wound: yes
    begins: "{target} [are] hobbled, and cannot run."
    ends: "{target} can run again."
  numb:
    name: numb in the arm
    swing_time: 15%
    wound: yes
    begins: "{target's} grip goes numb."
    ends: "Feeling returns to {target's} grip."
  wrenched:
    name: wrenched
    penalty: 10%
    wound: yes
    begins: "{target} [stiffen] with pain."
    ends: "{target} [move] freely again."
  maimed:
    name: gravely wounded
    penalty: 15%
    swing_time: 10%
    wound: yes
    severe: yes
    begins: "{target} [are] gravely wounded!"
    ends: "{target's} grave wound has healed."
  burning:
    name: burning
    health_per_pulse: -4%
    severe: yes
    begins: "{target} [catch] fire!"
    ends: "The flames on {target} go out."
  chilled:
    name: chilled
    swing_time: 25%
    begins: "Frost slows {target}."
    ends: "{target} [thaw]."
  poisoned:
    name: poisoned
    health_per_pulse: -2%
    wound: yes
    begins: "{target} [are] poisoned."
    ends: "The poison leaves {target}."
  shaken:
    name: shaken by death
    penalty: 10%
    begins: "{target} [are] shaken by death, and will fight less well until it passes."
    ends: "{target} [feel] wholly alive again."

criticals:
  arm:
    - {from_rank: 1, effects: {numb: 6s}}
    - {from_rank: 2, effects: {disarmed: 3s}}
    - {from_rank: 4, effects: {disarmed: 6s, numb: 20s}}
    - {from_rank: 7, effects: {disarmed: 10s, maimed: 2m}}
  leg:
    - {from_rank: 1, effects: {hobbled: 8s}}
    - {from_rank: 2, effects: {hobbled: 10s, floored: 3s}}
    - {from_rank: 4, effects: {hobbled: 15s, floored: 5s}}
    - {from_rank: 7, effects: {hobbled: 25s, floored: 7s, maimed: 2m}}
  torso:
    - {from_rank: 1, effects: {winded: 3s}}
    - {from_rank: 3, effects: {winded: 8s}}
    - {from_rank: 5, effects: {winded: 15s, stunned: 3s}}
    - {from_rank: 8, effects: {winded: 20s, stunned: 5s, maimed: 2m}}
  back:
    - {from_rank: 2, effects: {wrenched: 8s}}
    - {from_rank: 5, effects: {wrenched: 30s, floored: 3s}}
    - {from_rank: 8, effects: {floored: 6s, maimed: 2m}}
  head:
    - {from_rank: 2, effects: {stunned: 3s}}
    - {from_rank: 4, effects: {stunned: 6s}}
    - {from_rank: 7, effects: {stunned: 8s, floored: 4s, maimed: 2m}}
    - {from_rank: 9, effects: {stunned: 10s, maimed: 2m}, kills: yes}
  neck:
    - {from_rank: 1, effects: {bleeding: 7s}}
    - {from_rank: 2, effects: {gushing: 10s}}
    - {from_rank: 6, effects: {gushing: 16s, maimed: 2m}}
    - {from_rank: 9, effects: {gushing: 20s, maimed: 2m}, kills: yes}
  eye:
    - {from_rank: 2, effects: {blinded: 6s}}
    - {from_rank: 3, effects: {blinded: 20s}}
    - {from_rank: 6, effects: {blinded: 30s, stunned: 4s}}
    - {from_rank: 9, effects: {blinded: 40s, maimed: 2m}, kills: yes}
