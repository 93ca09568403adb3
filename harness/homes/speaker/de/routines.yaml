# Model-labelled. Routines.
# Set aside: do not read these cases to improve the agent.
tests:
  - turns:
      - say: "Wenn ich Schicht im Schacht sage, schließ die Haustür ab, fahr den Rollladen im Wohnzimmer runter und stell die Heizung auf 17 Grad"
        agree: true
        expect_response: {all: [[Haustür], [Rollladen], [17, siebzehn]]}
      - {say: Schicht im Schacht, new_conversation: true}
    context_device: wohnzimmer_satellite
    setup: {lock.haustuer: {state: unlocked}}
    expect_changes:
      lock.haustuer: {state: locked}
      cover.wohnzimmer: {state: closed}
      climate.heizung: {attributes: {temperature: 17}}
  - turns:
      - say: "Neue Routine: Bei Moin Moin machst du die Kaffeemaschine an und sagst Denk an deine Tabletten"
        agree: true
        expect_response: [Kaffeemaschine]
      - {say: Moin Moin, new_conversation: true}
    context_device: kueche_satellite
    expect_changes: {switch.kaffeemaschine: {state: "on"}}
    expect_response: [Tabletten]
  - turns:
      - say: "Immer wenn ich Tatortzeit sage, soll das Küchenlicht aus, das Dielenlicht aus und die Stehlampe auf 20 Prozent"
        agree: true
        expect_response: {all: [[Küchenlicht], [Dielenlicht], [Stehlampe]]}
      - say: Nimm das Dielenlicht aus der Routine Tatortzeit wieder raus
        new_conversation: true
        agree: true
        expect_changes: {}
      - {say: Tatortzeit, new_conversation: true}
    context_device: wohnzimmer_satellite
    expect_changes: {light.kueche: {state: "off"}, light.stehlampe: {attributes: {brightness: 51}}}
  - turns:
      - say: "Sobald ich Bin dann mal weg sage, mach die Stehlampe aus und das Außenlicht an"
        agree: true
        expect_response: {all: [[Stehlampe], [Außenlicht]]}
      - {say: "Was passiert eigentlich, wenn ich Bin dann mal weg sage?", new_conversation: true}
    context_device: kueche_satellite
    expect_response: {all: [[Stehlampe], [Außenlicht]]}
    expect_changes: {}
