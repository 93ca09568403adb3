# Model-labelled, and set aside for measuring: never train or tune on it.
# Questions about states.
tests:
  - turns: ['Hur varmt har det hunnit bli i bastun?']
    context_device: vard_satellite
    expect_response: ['62', sextiotvå]
  - turns: ['Vad står golvvärmen i badrummet på?']
    context_device: kok_satellite
    expect_response: ['23', tjugotre]
