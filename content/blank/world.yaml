name: My Game
base: core            # rules, bodies, plain maneuvers, one race and one calling
start: home/start     # the room `start` in zones/home.yaml
