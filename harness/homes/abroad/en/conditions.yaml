# Model-labelled. Conditions that are checked now.
tests:
  - turns: ["If it's over twenty-eight outside right now, take the family room aircon down to twenty-two"]
    context_device: kitchen_satellite
    expect_changes: {climate.ac_family: {attributes: {temperature: 22}}}
  - turns: ["Provided every window's shut at the moment, put the bedroom aircon on cool"]
    context_device: kitchen_satellite
    expect_changes: {}
  - turns: ["Check the windows, and if any of them's open turn the family room aircon off"]
    context_device: kitchen_satellite
    expect_changes: {climate.ac_family: {state: "off"}}
  - turns: [If Tom's already home you can shut the garage]
    context_device: kitchen_satellite
    expect_changes: {}
