def test_a_rare_creature_is_tried_for_at_each_respawn(stage):
    stage.room("hall")
    stage.script(6, 100, 5)
    spawner = stage.spawner(creature="mouse", chance="5%", respawn="10s")
    stage.wait(19)
    assert (len(spawner.living), len(spawner.awaited)) == (0, 1)
    stage.wait(1)
    assert (len(spawner.living), len(spawner.awaited)) == (1, 0)
