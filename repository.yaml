name: SpecLLM
