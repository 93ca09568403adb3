# Model-labelled. Questions.
tests:
  - turns: ["Hoe koud is het buiten eigenlijk?"]
    context_device: woonkamer_satellite
    expect_response: ["2.5", "2,5", tweeënhalf, tweeënhalve, twee en een half, twee komma vijf]
  - turns: ["Hoe vol zit de accu van de bakfiets?"]
    context_device: woonkamer_satellite
    expect_response: ["85", vijfentachtig]
  - turns: ["Welk raam staat er nog open?"]
    context_device: woonkamer_satellite
    expect_response: [dakraam, zolder]
    reject_response:
      - keukenraam staat open
      - keukenraam is open
      - slaapkamerraam staat open
      - slaapkamerraam is open
  - turns: ["Wat moesten we ook alweer aan boodschappen halen?"]
    context_device: woonkamer_satellite
    expect_response: {all: [[hagelslag], [karnemelk], [andijvie]]}
    reject_response: [dakgoot]
  - turns: ["Waar staat de thermostaat in de woonkamer op ingesteld?"]
    context_device: woonkamer_satellite
    expect_response: ["19.5", "19,5", negentien en een half, negentienenhalf, negentien komma vijf]
  - turns: ["Hoeveel CO2 hangt er in de slaapkamer?"]
    context_device: woonkamer_satellite
    expect_response: ["940", negenhonderdveertig, negenhonderd veertig]
  - turns: ["Is Sanne al thuis?"]
    context_device: woonkamer_satellite
    expect_response: [nee, niet, afwezig, weg, buitenshuis]
    reject_response: [ja, Sanne is thuis]
