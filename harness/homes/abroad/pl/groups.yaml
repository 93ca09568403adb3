# Model-labelled. Groups and exceptions.
tests:
  - turns: [Pospuszczaj wszystkie rolety w całym domu]
    context_device: kuchnia_satellite
    expect_changes:
      cover.r_salon: {state: closed}
      cover.r_kuchnia: {state: closed}
      cover.fgr_223_76b5: {state: closed}
      cover.r_zosia: {state: closed}
  - turns: ["Pogaś światła na parterze, tylko w kuchni zostaw"]
    context_device: kuchnia_satellite
    expect_changes:
      light.zyrandol: {state: "off"}
      light.h6159_868a: {state: "off"}
      light.przedpokoj: {state: "off"}
  - turns: ["Na piętrze nikogo nie ma, powyłączaj tam wszystkie światła"]
    context_device: kuchnia_satellite
    expect_changes: {light.zosia_lampka: {state: "off"}, light.lazienka: {state: "off"}}
