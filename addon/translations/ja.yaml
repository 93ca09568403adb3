configuration:
  model:
    name: モデル
    description: 起動のたびに読み込む Hugging Face の ID。「none」にすると、モデルを選んでいない限り言語モデルなしで動作します。空欄にすると、統合またはパネルで選べます。
  draft:
    name: ドラフトモデル
    description: 小さなモデル（トークナイザーは問いません）、または「none」。空欄ならカタログの設定を使います。
  drafters:
    name: ドラフター
    description: model、lookup、self、head から選び、カンマで区切ります。
  quant:
    name: 量子化
    description: int4 が最も速く、最も小さくなります。空欄ならカタログの設定を使います。
  threads:
    name: スレッド数
    description: 使用する CPU スレッド数の上限。空欄ならマシンに合わせます。
  context:
    name: コンテキスト長
    description: プロンプトと応答を合わせたトークン数の上限。
  memory_limit:
    name: メモリの上限
    description: 使用するメモリの上限（例：「4 GB」）。空欄ならマシンに合わせます。
  token:
    name: トークン
    description: ほかのプログラムから下のポートを使う場合にだけ設定します。Home Assistant には不要です。
  model_folder:
    name: モデルのフォルダー
    description: /share/models など、/share の下のフォルダー。中の GGUF ファイルをモデルとして選べます。ファイルは変更されません。
  hub_token:
    name: Hugging Face のトークン
    description: 読み取り権限のあるトークン。利用申請が必要なモデルや非公開のモデルに使います。
  hub_mirror:
    name: Hugging Face のミラー
    description: Hugging Face の代わりにモデルをダウンロードするアドレス。上のトークンはここにも送られます。
network:
  8765/tcp: OpenAI 互換 API とパネル。Home Assistant はこのポートを使いません。
