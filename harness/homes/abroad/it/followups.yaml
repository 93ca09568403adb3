# Model-labelled. Follow-ups.
tests:
  - turns:
      - {say: Chiudimi la tapparella del soggiorno, expect_changes: {cover.t_soggiorno: {state: closed}}}
      - Pure quella della cameretta
    context_device: cucina_satellite
    expect_changes: {cover.t_soggiorno: {state: closed}, cover.t_cameretta: {state: closed}}
  - turns:
      - {say: "Mi accendi l'abat-jour?", expect_changes: {light.abatjour: {state: "on"}}}
      - Mettila al settanta per cento
    context_device: camera_satellite
    expect_changes: {light.abatjour: {state: "on", attributes: {brightness: {above: 176, below: 180}}}}
  - turns:
      - "Ma la porta d'ingresso è chiusa a chiave?"
      - E allora chiudila
    context_device: cucina_satellite
    expect_changes: {lock.portoncino: {state: locked}}
