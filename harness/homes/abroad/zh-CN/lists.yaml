# Model-labelled. Lists, scored by the number of open items.
tests:
  - turns: ["家里没醋了，购物清单上记一下"]
    context_device: chufang_satellite
    expect_changes: {todo.gouwu: {state: 4}}
  - turns: ["快递我取回来了，待办里那条打个勾"]
    context_device: keting_satellite
    expect_changes: {todo.daiban: {state: 1}}
  - turns: ["豆腐不买了，从购物清单里删掉吧"]
    context_device: chufang_satellite
    expect_changes: {todo.gouwu: {state: 2}}
