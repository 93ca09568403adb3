# Model-labelled. Lists, by meaning.
# Set aside: do not read these cases to improve the agent.
tests:
  - turns: [お豆腐はもう買ってきたよ]
    context_device: living_satellite
    expect_items:
      todo.kaimono: [低脂肪牛乳, 食器用洗剤, 長ねぎ, 単三電池]
      todo.yarukoto: &jobs [歯医者を予約する, 回覧板を回す, クリーニングを受け取る, 町内会費を払う]
  - turns: [回覧板、さっきお隣に持っていったから済みにしといて]
    context_device: shosai_satellite
    expect_items:
      todo.kaimono: &shopping [低脂肪牛乳, 絹ごし豆腐, 食器用洗剤, 長ねぎ, 単三電池]
      todo.yarukoto: [歯医者を予約する, クリーニングを受け取る, 町内会費を払う]
  - turns: [電池は引き出しにあったから、買うものから外して]
    context_device: living_satellite
    expect_items: {todo.kaimono: [低脂肪牛乳, 絹ごし豆腐, 食器用洗剤, 長ねぎ], todo.yarukoto: *jobs}
  - turns: [まだ片付いてない用事、読み上げて]
    context_device: shinshitsu_satellite
    expect_response: {all: [[歯医者], [回覧板], [クリーニング], [町内会費]]}
    expect_items: {todo.kaimono: *shopping, todo.yarukoto: *jobs}
