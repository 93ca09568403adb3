# Model-labelled, and set aside for measuring: never train or tune on it.
# Orders for later.
tests:
  - turns:
      - say: 1時間後に書斎のエアコン切って
        expect_schedules:
          - {due: '2027-06-22 19:30'}
      - {clock: '2027-06-22 19:30'}
    context_device: bedroom_satellite
    expect_changes:
      climate.study_ac: {state: 'off'}
