# Model-labelled, and set aside for measuring: never train or tune on it.
# Orders for later.
tests:
  - turns:
      - say: Sätt på motorvärmaren halv sju i morgon bitti
        expect_schedules:
          - {due: '2027-02-13 06:30'}
      - {clock: '2027-02-13 06:30'}
    context_device: kok_satellite
    expect_changes:
      switch.motorvarmare: {state: 'on'}
